import { render } from "preact";
import "./ui/theme.css";
import { App } from "./app/App.tsx";
import { startChecking } from "./panels/editor/checking.ts";
import { startSession } from "./storage/session.ts";

void startSession().then(() => {
  startChecking();
  render(<App />, document.getElementById("app") ?? document.body);
});
