import { render } from "preact";
import "./theme.css";
import { startChecking } from "./editor/checking.ts";
import { App } from "./shell/App.tsx";

startChecking();
render(<App />, document.getElementById("app") ?? document.body);
