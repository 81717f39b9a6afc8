import type { JSX } from "preact";
import { OddsStrip } from "../balance/OddsStrip.tsx";
import { BUNDLED_GAMES } from "../workspace/bundled.ts";
import { edited, gameTab, openFile, openGame, original, rulesTab } from "../workspace/state.ts";
import { GAME_TABS, RULES_TABS } from "./panels.ts";
import { TabList, TabPanels } from "./Tabs.tsx";
import "./shell.css";

export function App(): JSX.Element {
  return (
    <div class="shell">
      <header class="shell-bar">
        <img src="./icon.svg" alt="" width="26" height="26" />
        <h1>houserules</h1>
        <select
          aria-label="Game"
          value={original.value.id}
          onChange={(event) => openGame(BUNDLED_GAMES[event.currentTarget.selectedIndex] ?? original.value)}
        >
          {BUNDLED_GAMES.map(({ id }) => (
            <option key={id} value={id}>
              {id}
            </option>
          ))}
        </select>
      </header>
      <main class="shell-halves">
        <section class="shell-half" aria-label="The rules">
          <div class="shell-half-head">
            <TabList label="The rules" tabs={RULES_TABS} current={rulesTab} />
            <select
              aria-label="File"
              value={openFile.value}
              onChange={(event) => (openFile.value = event.currentTarget.value)}
            >
              {Object.keys(edited.value.texts).map((path) => (
                <option key={path}>{path}</option>
              ))}
            </select>
          </div>
          <TabPanels tabs={RULES_TABS} current={rulesTab} />
        </section>
        <section class="shell-half" aria-label="The game">
          <div class="shell-half-head">
            <TabList label="The game" tabs={GAME_TABS} current={gameTab} />
            <div class="shell-odds">
              <OddsStrip />
            </div>
          </div>
          <TabPanels tabs={GAME_TABS} current={gameTab} />
        </section>
      </main>
    </div>
  );
}
