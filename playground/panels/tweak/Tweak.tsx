import type { JSX } from "preact";
import { capitalised, fileName } from "../../../dsl/source.ts";
import { NoticeBar } from "../../ui/NoticeBar.tsx";
import { TextWithCode } from "../../ui/TextWithCode.tsx";
import { RuleLink } from "../../workspace/RuleLink.tsx";
import { firstError, houseRule, isStale, openCount, reveal } from "../../workspace/state.ts";
import { type Report, report, showReport, tables } from "./state.ts";
import { TweakTable } from "./TweakTable.tsx";
import "./tweak.css";
import "./controls.css";

const MOST_PROBLEMS = 8;

function ReportNotice({ heading, problems, undo }: Report): JSX.Element {
  return (
    <NoticeBar
      tone={problems.length > 0 ? "danger" : "plain"}
      actions={undo && [{ label: "Undo", run: undo }]}
      onDismiss={() => showReport(undefined)}
    >
      <strong>{heading}</strong>
      <ul>
        {problems.slice(0, MOST_PROBLEMS).map((problem) => (
          <li key={problem}>
            <TextWithCode text={capitalised(problem)} />
          </li>
        ))}
        {problems.length > MOST_PROBLEMS && <li>and {problems.length - MOST_PROBLEMS} more</li>}
      </ul>
    </NoticeBar>
  );
}

function FirstError(): JSX.Element | null {
  const error = firstError.value;
  if (!error) return null;
  return (
    <NoticeBar tone="warning" actions={[{ label: "Show", run: () => reveal(error) }]}>
      <TextWithCode text={capitalised(`${error.message}: ${error.hint}`)} />
    </NoticeBar>
  );
}

function Tables(): JSX.Element {
  const [all, path] = [tables.value, houseRule.value];
  if (!all) return <p class="empty">{isStale.value ? "The grid needs rules without errors." : "Reading the rules…"}</p>;
  if (all.length === 0) return <p class="empty">This game has no cards, tables or parameters to tweak.</p>;
  return (
    <>
      <p class="note">
        Changes go into{" "}
        {path === undefined ? (
          "a new house rule"
        ) : (
          <RuleLink to={{ file: path, line: 1, column: 1 }}>{fileName(path)}</RuleLink>
        )}
        . You can paste cells from a spreadsheet.
      </p>
      {all.map((table) => (
        <TweakTable key={`${openCount.value} ${table.section} ${table.id}`} table={table} />
      ))}
    </>
  );
}

export function Tweak(): JSX.Element {
  return (
    <div class="tweak vstack">
      <Tables />
      <div class="tweak-foot" role="status">
        {report.value && <ReportNotice {...report.value} />}
        <FirstError />
      </div>
    </div>
  );
}
