import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { RuleTexts } from "../../../dsl/source.ts";
import { DEFAULT_TRIES, type Tuning, verdictOf } from "../../../workshop/lab.ts";
import { Checkbox } from "../../ui/controls.tsx";
import { DataTable } from "../../ui/DataTable.tsx";
import { edited, newHouseRule, players, reveal, setText } from "../../workspace/state.ts";
import { CountPicker } from "../balance/pickers.tsx";
import { KnobPicker, specsOf, type VariedKnob } from "./KnobPicker.tsx";
import { LearningNotes, StudyForm } from "./StudyForm.tsx";
import { Study, targets } from "./state.ts";

const study = new Study("tune");
const TRIES = [30, DEFAULT_TRIES, 300, 1_000];

/** It becomes a new house rule over the others, which is how it was measured. */
function adopt(variant: string): void {
  batch(() => {
    const path = newHouseRule();
    const [, ...lineage] = (edited.peek().texts[path] ?? "").split("\n");
    setText(path, lineage.join("\n") + variant);
    reveal({ file: path });
  });
}

function report(tuning: Tuning, rules: RuleTexts): JSX.Element {
  const { headline, changes, table, areMet, source, notes } = verdictOf(tuning);
  const [[heading = [], ...rows], { variant }] = [table, tuning];
  return (
    <section class="sheet lab-verdict vstack" aria-label="What was found">
      <h3>{headline}</h3>
      {variant && (
        <div class="row">
          <ul class="lab-caption">
            {changes.map((change) => (
              <li key={change}>{change}</li>
            ))}
          </ul>
          <button type="button" class="button primary" disabled={rules !== edited.value} onClick={() => adopt(variant)}>
            Use as a house rule
          </button>
        </div>
      )}
      <div class="lab-table">
        <DataTable headings={heading}>
          {rows.map((cells, goal) => (
            <tr key={goal} class={areMet[goal] ? undefined : "lab-missed"}>
              {cells.map((cell, at) => (
                <td key={at}>{cell}</td>
              ))}
            </tr>
          ))}
        </DataTable>
      </div>
      <LearningNotes notes={notes} />
      <p class="note figure">{source}</p>
    </section>
  );
}

export function TuneTool(): JSX.Element {
  const [choices, setChoices] = useState<VariedKnob[]>([]);
  const [target, setTarget] = useState("");
  const [tries, setTries] = useState(DEFAULT_TRIES);
  const [isAll, setIsAll] = useState(false);
  return (
    <StudyForm
      study={study}
      lead="Say what you want and what may change. The lab looks for the smallest change that gets there."
      verb="Find a change"
      gamesLabel="Games a try"
      options={{ vary: specsOf(choices), target, tries, players: isAll ? "all" : players.value }}
      show={report}
    >
      <div class="row">
        <label class="lab-target">
          Target
          <input
            class="field"
            required
            value={target}
            placeholder={targets.value[0]}
            list="lab-targets"
            onInput={(event) => setTarget(event.currentTarget.value)}
          />
        </label>
        <datalist id="lab-targets">
          {targets.value.map((each) => (
            <option key={each} value={each} />
          ))}
        </datalist>
        <CountPicker label="Tries" counts={TRIES} value={tries} onPick={(count) => setTries(count)} />
      </div>
      <KnobPicker choices={choices} onChange={setChoices} />
      <div class="row">
        <Checkbox isOn={isAll} onChange={setIsAll}>
          Every number of players
        </Checkbox>
      </div>
    </StudyForm>
  );
}
