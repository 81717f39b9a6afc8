import { render } from "preact";
import "./theme.css";
import { startChecking } from "./editor/checking.ts";
import { startSession } from "./keeping/session.ts";
import { App } from "./shell/App.tsx";

void startSession().then(() => {
  startChecking();
  render(<App />, document.getElementById("app") ?? document.body);
});
