import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { writeDelimited } from "../../../dsl/data.ts";
import {
  type Chart,
  chartMarkup,
  chartsOf,
  type Sweep,
  sweepCaption,
  sweepNotes,
  sweepReport,
  sweepRows,
  sweepTable,
} from "../../../workshop/lab.ts";
import { download } from "../../storage/download.ts";
import { Checkbox } from "../../ui/controls.tsx";
import { DataTable } from "../../ui/DataTable.tsx";
import { TextWithCode } from "../../ui/TextWithCode.tsx";
import { players, summary } from "../../workspace/state.ts";
import { coloursOnShow } from "../balance/colours.ts";
import { results } from "../balance/state.ts";
import { KnobPicker, specsOf, type VariedKnob } from "./KnobPicker.tsx";
import { LearningNotes, StudyForm } from "./StudyForm.tsx";
import { Study } from "./state.ts";

const study = new Study("sweep");

/** Seats have their colours on the table. */
function SweepChart({ chart }: { chart: Chart }): JSX.Element {
  const colours = chart.isBySeat ? (summary.value?.seatColours ?? []) : [];
  const style = Object.fromEntries(colours.map((colour, line) => [`--line-${line + 1}`, colour]));
  // biome-ignore lint/security/noDangerouslySetInnerHtml: the markup is made by a template that escapes every text
  return <figure class="sheet" style={style} dangerouslySetInnerHTML={{ __html: chartMarkup(chart).markup }} />;
}

function report(swept: Sweep): JSX.Element {
  const sweep = { ...swept, colours: { ...swept.colours, ...(results.value && coloursOnShow(results.value)) } };
  const { heading, rows } = sweepTable(sweep);
  return (
    <>
      <div class="row">
        <p class="muted figure lab-caption">{sweepCaption(sweep)}</p>
        <button
          type="button"
          class="button small"
          onClick={() => download("sweep.csv", writeDelimited(sweepRows(sweep)))}
        >
          Download CSV
        </button>
        <button type="button" class="button small" onClick={() => download("sweep.html", sweepReport(sweep))}>
          Download report
        </button>
      </div>
      <LearningNotes notes={sweepNotes(sweep)} />
      <div class="lab-charts">
        {chartsOf(sweep).map((chart) => (
          <SweepChart key={chart.title} chart={chart} />
        ))}
      </div>
      <div class="sheet lab-table">
        <DataTable label="The sweep's figures" headings={heading}>
          {rows.map(({ cells, isNow, failure }, row) => (
            <tr key={row} aria-current={isNow}>
              {cells.map((cell, at) => (
                <td key={at}>{cell}</td>
              ))}
              {failure && (
                <td colSpan={heading.length - cells.length} class="lab-missed">
                  The rules fail: <TextWithCode text={failure} />
                </td>
              )}
            </tr>
          ))}
        </DataTable>
      </div>
    </>
  );
}

export function SweepTool(): JSX.Element {
  const [choices, setChoices] = useState<VariedKnob[]>([]);
  const [wantsAll, setWantsAll] = useState(false);
  const isAll = wantsAll || choices.length === 0;
  return (
    <StudyForm
      study={study}
      lead="See how the odds move as one or two values change, or with the number of players."
      verb="Run the sweep"
      gamesLabel="Games a cell"
      options={{ vary: specsOf(choices), players: isAll ? "all" : String(players.value) }}
      show={report}
    >
      <KnobPicker choices={choices} onChange={setChoices} most={2} />
      <div class="row">
        <Checkbox isOn={isAll} disabled={choices.length === 0} onChange={setWantsAll}>
          Every number of players
        </Checkbox>
      </div>
    </StudyForm>
  );
}
