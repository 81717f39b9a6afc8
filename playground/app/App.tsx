import { useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { counted } from "../../dsl/source.ts";
import { Segmented } from "../ui/controls.tsx";
import { Questions } from "../ui/Dialog.tsx";
import { Icon } from "../ui/Icon.tsx";
import { lazy } from "../ui/lazy.tsx";
import { TabList, TabPanels } from "../ui/Tabs.tsx";
import { starting } from "../workspace/starting.ts";
import {
  diagnostics,
  edited,
  firstError,
  gameTab,
  half,
  language,
  lastGood,
  newHouseRule,
  original,
  reveal,
  rulesTab,
} from "../workspace/state.ts";
import { titleOf } from "../workspace/titles.ts";
import { Banners } from "./Banners.tsx";
import { Divider, rulesShare } from "./Divider.tsx";
import { DROP_TARGET } from "./FilesMenu.tsx";
import { GAME_TABS, RULES_TABS } from "./panels.ts";
import { TopBar } from "./TopBar.tsx";
import { VariantStack } from "./VariantStack.tsx";
import "./styles/layout.css";
import "./styles/bar.css";
import "./styles/variant-stack.css";
import "./styles/conflict.css";

/** It brings the code that counts games, which the first drawing of the page need not wait for. */
const OddsStrip = lazy(async () => (await import("../panels/balance/OddsStrip.tsx")).OddsStrip, null);

const Start = lazy(async () => (await import("../panels/start/Start.tsx")).Start, null);

function Problems(): JSX.Element | null {
  const errors = diagnostics.value.filter(({ severity }) => severity === "error");
  const [first] = errors.length > 0 ? errors : diagnostics.value;
  if (!first) return null;
  return (
    <button
      type="button"
      class={`badge ${errors.length > 0 ? "danger" : "warning"}`}
      title={first.message}
      onClick={() => reveal(first)}
    >
      {errors.length > 0 ? counted(errors.length, "error") : counted(diagnostics.value.length, "warning")}
    </button>
  );
}

function StaleMark(): JSX.Element {
  const error = firstError.value;
  const why = lastGood.value ? "These are the last rules that worked" : "There is no game until this is mended";
  return (
    <div class="app-stale" role="status">
      {error && (
        <button type="button" class="badge warning" title={`${why}: ${error.message}`} onClick={() => reveal(error)}>
          {lastGood.value ? "Stale" : "Error"}
        </button>
      )}
    </div>
  );
}

const HALVES = [
  ["rules", "The rules"],
  ["game", "The game"],
] as const;

/** Where the halves are not side by side, this chooses between them. */
function HalfSwitch(): JSX.Element {
  return (
    <Segmented
      class="app-switch"
      label="Show"
      options={HALVES}
      value={half.value}
      onPick={(picked) => (half.value = picked)}
    />
  );
}

function Title(): null {
  useSignalEffect(() => {
    document.title = `${titleOf(edited.value.texts, edited.value.game, language.value)} · houserules`;
  });
  return null;
}

export function App(): JSX.Element {
  return (
    <div class="app vstack" data-game={original.value.id} {...DROP_TARGET}>
      <Title />
      <TopBar />
      <Banners />
      <main class="app-halves" data-half={half} style={rulesShare}>
        <section class="app-half vstack app-rules" aria-label="The rules">
          <div class="app-half-head hstack">
            <TabList label="The rules" tabs={RULES_TABS} current={rulesTab} />
            <Problems />
            <button type="button" class="button quiet small" onClick={newHouseRule}>
              <Icon name="plus" />
              New house rule
            </button>
          </div>
          <VariantStack />
          <TabPanels tabs={RULES_TABS} current={rulesTab} />
        </section>
        <Divider />
        <section class="app-half vstack app-game" aria-label="The game">
          <div class="app-half-head hstack">
            <TabList label="The game" tabs={GAME_TABS} current={gameTab} />
            <StaleMark />
            <div class="app-odds">
              <OddsStrip />
            </div>
          </div>
          <TabPanels tabs={GAME_TABS} current={gameTab} />
        </section>
      </main>
      <HalfSwitch />
      {starting.value && <Start />}
      <Questions />
    </div>
  );
}
