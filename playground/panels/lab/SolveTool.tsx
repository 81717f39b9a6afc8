import { group } from "d3-array";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { counted } from "../../../dsl/source.ts";
import { exactAmount, wholePercent } from "../../../workshop/format.ts";
import { optionsTaken, type Situation, type Solution, solutionCaption } from "../../../workshop/simulation.ts";
import { Select } from "../../ui/controls.tsx";
import { DataTable } from "../../ui/DataTable.tsx";
import { TextWithCode } from "../../ui/TextWithCode.tsx";
import { players } from "../../workspace/state.ts";
import { knownBots } from "../balance/state.ts";
import { StudyForm } from "./StudyForm.tsx";
import { Study } from "./state.ts";

const study = new Study("solve");
const FIRST_ROWS = 10;
const MORE_ROWS = 50;

function SituationRow({ situation }: { situation: Situation }): JSX.Element {
  const { reach, knows, seen, prompt } = situation;
  return (
    <tr>
      <td>{wholePercent(reach)}</td>
      <td>
        <p>
          <strong>{knows.join(" ")}</strong>
        </p>
        <p>{seen.join(" ")}</p>
        <p class="note">{prompt}</p>
      </td>
      <td>
        <ul>
          {optionsTaken(situation).map(({ id, label, share }) => (
            <li key={id}>
              <meter value={share} aria-hidden="true" />
              <span class="figure">{Math.round(100 * share)}%</span> {label}
            </li>
          ))}
        </ul>
      </td>
    </tr>
  );
}

function SeatStrategy({ seat, situations }: { seat: number; situations: Situation[] }): JSX.Element {
  const [shown, setShown] = useState(FIRST_ROWS);
  const title = `How Player ${seat + 1} plays`;
  return (
    <section class="sheet lab-strategy vstack" aria-label={title}>
      <h3>{title}</h3>
      <div class="lab-table">
        <DataTable headings={["Games", "Situation", "Play"]}>
          {situations.slice(0, shown).map((situation, at) => (
            <SituationRow key={at} situation={situation} />
          ))}
        </DataTable>
      </div>
      {shown < situations.length && (
        <button type="button" class="button small" onClick={() => setShown(shown + MORE_ROWS)}>
          Show rarer situations
        </button>
      )}
    </section>
  );
}

function report(solution: Solution): JSX.Element {
  const { value, gain, exploitability, notes, strategy, situations } = solution;
  const bySeat = [...group(strategy, ({ seat }) => seat)].sort(([a], [b]) => a - b);
  return (
    <>
      <section class="sheet lab-verdict vstack" aria-label="What was found">
        <h3>What each seat is worth</h3>
        <div class="lab-table">
          <DataTable headings={["Seat", "Value", "A best reply gains"]}>
            {value.map((own, seat) => (
              <tr key={seat}>
                <td>Player {seat + 1}</td>
                <td>{exactAmount(own)}</td>
                <td>{exactAmount(gain[seat] ?? 0)}</td>
              </tr>
            ))}
          </DataTable>
        </div>
        <p>
          <strong>Exploitability: {exactAmount(exploitability)}.</strong> That is what a player gains, on average, by
          knowing how the others play.
        </p>
        <p class="note figure">{solutionCaption(solution)}.</p>
      </section>
      {notes.map((note) => (
        <p key={note} class="notice">
          <TextWithCode text={note} />
        </p>
      ))}
      {bySeat.map(([seat, own]) => (
        <SeatStrategy key={seat} seat={seat} situations={own} />
      ))}
      {strategy.length < situations && (
        <p class="note figure">
          The likeliest {strategy.length.toLocaleString("en-US")} of {counted(situations, "situation")} are listed.
        </p>
      )}
    </>
  );
}

export function SolveTool(): JSX.Element {
  const [picked, setBot] = useState("");
  const bot = knownBots.value.includes(picked) ? picked : "";
  return (
    <StudyForm
      study={study}
      lead="For a small game, the lab goes through every way to play it. It finds play that cannot be exploited and what each seat is worth, or measures how far a bot is from that."
      verb={bot ? "Measure the bot" : "Solve the game"}
      options={{ players: players.value, bots: bot ? [bot] : undefined }}
      show={report}
    >
      <label>
        Play
        <Select<string>
          label="Play"
          options={[["", "the best"], ...knownBots.value.map((id): [string, string] => [id, id])]}
          value={bot}
          onPick={setBot}
        />
      </label>
    </StudyForm>
  );
}
