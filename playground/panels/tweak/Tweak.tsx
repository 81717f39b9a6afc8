import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { capitalised, fileName } from "../../../dsl/source.ts";
import { sameValue } from "../../../workshop/authoring.ts";
import { NoticeBar } from "../../ui/NoticeBar.tsx";
import type { Action } from "../../ui/notices.ts";
import { TextWithCode } from "../../ui/TextWithCode.tsx";
import { RuleLink } from "../../workspace/RuleLink.tsx";
import { firstError, houseRule, isStale, openCount, reveal, rulesTab } from "../../workspace/state.ts";
import { chooseDestination, isInGame, isOwnGame } from "./destination.ts";
import { canRedo, canUndo, redo, undo } from "./history.ts";
import { faultyCell, type Report, report, showReport, tables } from "./state.ts";
import { TweakTable } from "./TweakTable.tsx";
import { shownValue } from "./wording.ts";
import { setCell } from "./writing.ts";
import "./tweak.css";
import "./controls.css";

const MOST_PROBLEMS = 6;
const UNDO: Action = { label: "Undo", run: undo };

function ReportNotice({ heading, problems = [], isDone }: Report): JSX.Element {
  return (
    <NoticeBar
      tone={problems.length === 0 ? "plain" : isDone ? "warning" : "danger"}
      actions={isDone ? [UNDO] : []}
      onDismiss={() => showReport(undefined)}
    >
      <strong>{heading}</strong>
      <ul>
        {problems.slice(0, MOST_PROBLEMS).map((problem) => (
          <li key={JSON.stringify(problem)}>
            <TextWithCode text={capitalised(typeof problem === "string" ? problem : `${problem.message}: `)} />
            {typeof problem !== "string" && <RuleLink to={problem} />}
          </li>
        ))}
        {problems.length > MOST_PROBLEMS && <li>and {problems.length - MOST_PROBLEMS} more</li>}
      </ul>
    </NoticeBar>
  );
}

/** Undoes the last change, or where there is none to undo, as after a reload, sets the cell at fault back. */
function waysOut(): Action[] {
  if (canUndo.value) return [UNDO];
  const cell = faultyCell.value;
  const value = [cell?.beneath, cell?.base].find((each) => each !== undefined && !sameValue(each, cell?.value));
  if (!cell || value === undefined || cell.overriddenBy) return [];
  return [{ label: `Set it back to ${shownValue(value, cell)}`, run: () => setCell(cell, value) }];
}

function FirstError(): JSX.Element | null {
  const error = firstError.value;
  if (!error) return null;
  return (
    <NoticeBar tone="warning" actions={[...waysOut(), { label: "Show", run: () => reveal(error) }]}>
      <TextWithCode text={capitalised(`${error.message}: ${error.hint}`)} />
    </NoticeBar>
  );
}

function Destination(): JSX.Element {
  const [path, isGame] = [houseRule.value, isInGame.value];
  const place = path && <RuleLink to={{ file: path, line: 1, column: 1 }}>{fileName(path)}</RuleLink>;
  const sheet = tables.value?.find((table) => table.sheet)?.sheet;
  const own = sheet
    ? `the game itself. Those to what is in ${fileName(sheet)} go into a house rule`
    : "the game itself";
  return (
    <p class="note">
      Changes go into {place ?? (isGame ? own : "a new house rule")}.{" "}
      {isOwnGame.value && !sheet && (
        <button type="button" class="link" onClick={() => chooseDestination(!isGame)}>
          {isGame ? "Use a house rule" : "Change the game itself"}
        </button>
      )}
    </p>
  );
}

function Tables(): JSX.Element {
  const all = tables.value;
  if (!all) return <p class="empty">Reading the rules…</p>;
  if (all.length === 0)
    return (
      <p class="empty">
        {isStale.value ? "The grid cannot read these rules." : "This game has no cards, tables or parameters to tweak."}
      </p>
    );
  return (
    <>
      <div class="tweak-head hstack">
        <Destination />
        <button type="button" class="button quiet small" disabled={!canUndo.value} onClick={undo}>
          Undo
        </button>
        <button type="button" class="button quiet small" disabled={!canRedo.value} onClick={redo}>
          Redo
        </button>
      </div>
      {all.map((table) => (
        <TweakTable key={`${openCount.value} ${table.section} ${table.id}`} table={table} />
      ))}
    </>
  );
}

/** The focus falls to the page when what had it is removed, and that must still be open to undoing. */
function undoByKey(event: KeyboardEvent): void {
  const target = event.target as Element;
  const isOurs = target === document.body || target.matches(".tweak :not([type=search])");
  if (!(event.ctrlKey || event.metaKey) || event.defaultPrevented || !isOurs || rulesTab.peek() !== "tweak") return;
  const action = { z: event.shiftKey ? redo : undo, y: redo }[event.key.toLowerCase()];
  if (action) event.preventDefault();
  action?.();
}

export function Tweak(): JSX.Element {
  useEffect(() => {
    document.addEventListener("keydown", undoByKey);
    return () => document.removeEventListener("keydown", undoByKey);
  }, []);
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
