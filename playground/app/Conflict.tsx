import { useSignal } from "@preact/signals";
import { diffLines } from "diff";
import type { JSX } from "preact";
import { isPicture, isWorkbook } from "../../dsl/source.ts";
import { FIRST_MARK } from "../storage/merge.ts";
import { conflicts, resolveConflict, textAfter } from "../storage/sync.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { Actions, NoticeBar } from "../ui/NoticeBar.tsx";
import { shownPath } from "../workspace/own-files.ts";
import { edited, original, reveal } from "../workspace/state.ts";

/** One side's text, with the lines that the other side lacks marked. */
function Version({ title, text, other }: { title: string; text?: string; other?: string }): JSX.Element {
  const parts = diffLines(other ?? "", text ?? "", { timeout: 200 })?.filter(({ removed }) => !removed);
  return (
    <section aria-label={title}>
      <h3 class="eyebrow">{title}</h3>
      <pre tabIndex={0} ref={(pre) => pre?.querySelector("mark")?.scrollIntoView({ block: "center" })}>
        {text === undefined ? (
          <em>The file is deleted.</em>
        ) : (
          (parts?.map(({ added, value }) => (added ? <mark>{value}</mark> : value)) ?? text)
        )}
      </pre>
    </section>
  );
}

function keepBoth(path: string): void {
  resolveConflict(path, "both");
  const line = (edited.peek().texts[path] ?? "").split("\n").findIndex((each) => each.startsWith(FIRST_MARK)) + 1;
  if (line > 0) reveal({ file: path, line });
}

/** Asks what is to become of the lines of a file that both sides have changed. */
export function Conflict({ path }: { path: string }): JSX.Element {
  const isComparing = useSignal(false);
  const where = original.value.home === "folder" ? "on disk" : "in another tab";
  const [isGone, isGoneHere] = [conflicts.value.get(path) === undefined, edited.value.texts[path] === undefined];
  const hasLines = !isPicture(path) && !isWorkbook(path);
  const choices = [
    ...(isGone || isGoneHere || !hasLines ? [] : [{ label: "Keep both", run: () => keepBoth(path) }]),
    { label: "Keep mine", run: () => resolveConflict(path, "mine") },
    { label: `Take the one ${where}`, run: () => resolveConflict(path, "theirs") },
  ];
  const what = isGone
    ? `was deleted ${where} while you were editing it`
    : `was changed ${where}, ${isGoneHere ? "and deleted here" : hasLines ? "in lines that you have changed too" : "and here too"}`;
  const [mine, theirs] = isComparing.value ? [textAfter(path, "mine"), textAfter(path, "theirs")] : [];
  return (
    <NoticeBar
      tone="warning"
      role="alert"
      actions={[...(hasLines ? [{ label: "Show both", run: () => (isComparing.value = true) }] : []), ...choices]}
    >
      {shownPath(path)} {what}. Neither version has been overwritten.
      {isComparing.value && (
        <Dialog isWide title={shownPath(path)} onClose={() => (isComparing.value = false)}>
          <p>You choose only between the marked lines. Every other change, from either side, is kept.</p>
          <div class="conflict-versions">
            <Version title="Mine" text={mine} other={theirs} />
            <Version title={`The one ${where}`} text={theirs} other={mine} />
          </div>
          <div class="dialog-buttons">
            <Actions actions={[{ label: "Decide later", run: () => (isComparing.value = false) }, ...choices]} />
          </div>
        </Dialog>
      )}
    </NoticeBar>
  );
}
