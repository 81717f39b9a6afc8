import { render } from "preact";
import "./ui/theme.css";
import { App } from "./app/App.tsx";
import { startChecking } from "./panels/editor/checking.ts";
import { startStorage } from "./storage/open-game.ts";

void startStorage().then(() => {
  startChecking();
  render(<App />, document.getElementById("app") ?? document.body);
});
