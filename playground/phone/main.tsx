import { render } from "preact";
import "../theme.css";
import { Phone } from "./Phone.tsx";
import { joinTable } from "./state.ts";

joinTable();
render(<Phone />, document.getElementById("phone") as HTMLElement);
