import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { capitalised, type RuleTexts } from "../../../dsl/source.ts";
import { DEFAULT_SEED } from "../../../workshop/simulation.ts";
import { LearningCurves } from "../../ui/charts/LearningCurves.tsx";
import { TextWithCode } from "../../ui/TextWithCode.tsx";
import { lastGood } from "../../workspace/state.ts";
import { BotPicker, CountPicker } from "../balance/pickers.tsx";
import type { Study } from "./state.ts";
import type { StudyName, StudyOptions, StudyResult } from "./study.worker.ts";

const GAME_COUNTS = [undefined, 20, 100, 500, 2_000, 10_000, 50_000];

interface Props<Name extends StudyName> {
  study: Study<Name>;
  lead: string;
  verb: string;
  /** A study that plays no run of games has none, and is not asked how many, or by which bots. */
  gamesLabel?: string;
  /** The bots that are picked at first. Random ones by default. */
  usualBot?: string;
  options: StudyOptions<Name>;
  /** The study's own fields. */
  children?: ComponentChildren;
  show: (result: StudyResult<Name>, rules: RuleTexts, isRunning: boolean) => JSX.Element;
}

/** What to bear in mind of learnt bots. */
export function LearningNotes({ notes }: { notes: readonly string[] }): JSX.Element {
  return (
    <>
      {notes.map((note) => (
        <p key={note} class="notice warning">
          <TextWithCode text={note} />
        </p>
      ))}
    </>
  );
}

/** A study's form, its progress and what came of it. */
export function StudyForm<Name extends StudyName>(props: Props<Name>): JSX.Element {
  const { study, lead, verb, gamesLabel, usualBot = "random", options, children, show } = props;
  const [games, setGames] = useState<number | undefined>(undefined);
  const [bot, setBot] = useState(usualBot);
  const [state, last, part] = [study.state.value, study.last.value, study.part.value];
  const start = (event: Event): void => {
    event.preventDefault();
    study.start({ ...options, ...(gamesLabel && { games, bots: [bot] }), seed: DEFAULT_SEED });
  };
  return (
    <>
      <form class="sheet lab-form vstack" onSubmit={start}>
        <p class="muted">{lead}</p>
        {gamesLabel && children}
        <div class="row">
          {gamesLabel ? (
            <>
              <CountPicker label={gamesLabel} counts={GAME_COUNTS} value={games} onPick={setGames} />
              <BotPicker label="Bots" offersPanel value={bot} onPick={setBot} />
            </>
          ) : (
            children
          )}
          <button type="submit" class="button primary lab-start" disabled={!lastGood.value || state?.is === "running"}>
            {verb}
          </button>
        </div>
      </form>
      {state?.is === "running" && (
        <div class="row lab-progress">
          <progress aria-label="Progress" value={state.done} />
          <span role="status">{state.doing}…</span>
          <button type="button" class="button small" onClick={() => study.stop()}>
            Stop
          </button>
        </div>
      )}
      {state?.is === "running" && state.curves && <LearningCurves curves={state.curves} />}
      {state?.is === "failed" && (
        <p class="notice danger" role="alert">
          <TextWithCode text={capitalised(state.reason)} />
        </p>
      )}
      {last && !state && last.rules !== lastGood.value && (
        <p class="notice">The rules have changed since this was made.</p>
      )}
      {last && state?.is === "failed" && <p class="notice">This is the last result that there was.</p>}
      {last && state?.is !== "running" && show(last.result, last.rules, false)}
      {part && show(part.result, part.rules, true)}
    </>
  );
}
