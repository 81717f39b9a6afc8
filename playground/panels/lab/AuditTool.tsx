import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { RuleTexts } from "../../../dsl/source.ts";
import { DEFAULT_RIVAL } from "../../../workshop/lab.ts";
import { PANEL } from "../../../workshop/simulation.ts";
import { download } from "../../storage/download.ts";
import { Checkbox } from "../../ui/controls.tsx";
import { TextWithCode } from "../../ui/TextWithCode.tsx";
import { players } from "../../workspace/state.ts";
import { PartView } from "./ReportView.tsx";
import { LearningNotes, StudyForm } from "./StudyForm.tsx";
import { Study } from "./state.ts";
import type { AuditResult } from "./study.worker.ts";

const study = new Study("audit");

function report({ whole, soFar, html, markdown }: AuditResult, rules: RuleTexts, isRunning: boolean): JSX.Element {
  const { caption, notes, parts, closing } = isRunning ? soFar : whole;
  return (
    <>
      <div class="row">
        <p class="muted figure lab-caption">
          <strong>{closing}</strong> <TextWithCode text={caption} />
        </p>
        {!isRunning && (
          <>
            <button type="button" class="button small" onClick={() => download("report.html", html)}>
              Download report
            </button>
            <button type="button" class="button small" onClick={() => download("report.md", markdown)}>
              Download Markdown
            </button>
          </>
        )}
      </div>
      <LearningNotes notes={notes} />
      {parts.map((part) => (
        <PartView key={part.title} part={part} rules={rules} />
      ))}
    </>
  );
}

export function AuditTool(): JSX.Element {
  const [isCompared, setCompared] = useState(false);
  return (
    <StudyForm
      study={study}
      lead="Bots learn your game, play it thousands of times, and report what is broken and why. With the whole panel this takes a few minutes, and the report arrives piece by piece. Random bots alone take seconds."
      verb="Audit the game"
      gamesLabel="Games"
      usualBot={PANEL}
      options={{ players: players.value, ...(isCompared ? { rival: DEFAULT_RIVAL } : { rivalGames: 0 }) }}
      show={report}
    >
      <div class="row">
        <Checkbox isOn={isCompared} onChange={setCompared}>
          Compare with a few games by search bots, which takes longer
        </Checkbox>
      </div>
    </StudyForm>
  );
}
