import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { counted, type RuleTexts } from "../../../dsl/source.ts";
import { type Audit, auditCaption, CHECKS, type Finding, isFault } from "../../../workshop/lab.ts";
import { learningNotes } from "../../../workshop/simulation.ts";
import { Checkbox } from "../../ui/controls.tsx";
import { TextWithCode } from "../../ui/TextWithCode.tsx";
import { RuleLink } from "../../workspace/RuleLink.tsx";
import { edited, players, watch } from "../../workspace/state.ts";
import { LearningNotes, StudyForm } from "./StudyForm.tsx";
import { Study } from "./state.ts";

const study = new Study("audit");

function FindingRow({ finding, rules }: { finding: Finding; rules: RuleTexts }): JSX.Element {
  const { message, evidence, place, record } = finding;
  const isAsTyped = place && rules.texts[place.file] === edited.value.texts[place.file];
  return (
    <li class="lab-finding hstack">
      <div>
        <p>
          <TextWithCode text={message} />
        </p>
        <p class="note figure">
          <TextWithCode text={evidence} /> {isAsTyped && <RuleLink to={place} />}
        </p>
      </div>
      {record && (
        <button
          type="button"
          class="button small"
          onClick={() => watch(record, rules, `A game from the audit: ${message}`)}
        >
          Watch
        </button>
      )}
    </li>
  );
}

function report(audit: Audit, rules: RuleTexts): JSX.Element {
  const { findings, unjudged, clean } = audit;
  return (
    <>
      <p class="muted figure">
        <strong>{findings.length > 0 ? counted(findings.length, "finding") : "No findings"}</strong> in{" "}
        {auditCaption(audit)}.
      </p>
      <LearningNotes notes={learningNotes(audit.learning)} />
      {[...new Set(findings.map(({ check }) => check))].map((check) => (
        <section
          key={check}
          class={isFault({ check }) ? "sheet lab-check fault" : "sheet lab-check"}
          aria-label={CHECKS[check]}
        >
          <h3>{CHECKS[check]}</h3>
          <ul>
            {findings
              .filter((finding) => finding.check === check)
              .map((finding) => (
                <FindingRow key={finding.message} finding={finding} rules={rules} />
              ))}
          </ul>
        </section>
      ))}
      <dl class="lab-rest note">
        {unjudged.length > 0 && <dt class="eyebrow">Not judged</dt>}
        {unjudged.map(({ check, reason }) => (
          <dd key={check}>
            {CHECKS[check]}: <TextWithCode text={reason} />
          </dd>
        ))}
        {clean.length > 0 && <dt class="eyebrow">Looked for, and not found</dt>}
        {clean.map((check) => (
          <dd key={check}>{CHECKS[check]}</dd>
        ))}
      </dl>
    </>
  );
}

export function AuditTool(): JSX.Element {
  const [isCompared, setCompared] = useState(true);
  return (
    <StudyForm
      study={study}
      lead="Bots play thousands of games and look for what is wrong with the design: games that stall, deals that decide, a lucky seat, and rules or cards that never come into play."
      verb="Audit the game"
      gamesLabel="Games"
      options={{ players: players.value, rivalGames: isCompared ? undefined : 0 }}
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
