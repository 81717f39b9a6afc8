import { render } from "preact";
import "../ui/theme.css";
import { Manual } from "./Manual.tsx";

render(<Manual />, document.getElementById("manual") ?? document.body);
