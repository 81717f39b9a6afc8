import { render } from "preact";
import "../ui/theme.css";
import { Phone } from "./Phone.tsx";
import { joinTable } from "./state.ts";

joinTable();
render(<Phone />, document.getElementById("phone") as HTMLElement);
