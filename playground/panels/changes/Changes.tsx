import { computed, signal } from "@preact/signals";
import type { JSX } from "preact";
import { counted, fileName, isWorkbook } from "../../../dsl/source.ts";
import { type Change, commitMessage } from "../../../workshop/authoring.ts";
import { commits, rulesAt } from "../../storage/commits.ts";
import { CopyButton } from "../../ui/CopyButton.tsx";
import { lazy } from "../../ui/lazy.tsx";
import { NoticeBar } from "../../ui/NoticeBar.tsx";
import { sentenceOf } from "../../ui/notices.ts";
import { TextWithCode } from "../../ui/TextWithCode.tsx";
import { asyncEffect } from "../../workers/async-effect.ts";
import { WorkerClient } from "../../workers/worker-client.ts";
import {
  base,
  edited,
  firstError,
  lastGood,
  openFile,
  original,
  reveal,
  rulesTab,
  withSameVariants,
} from "../../workspace/state.ts";
import { FileTabs } from "../editor/FileTabs.tsx";
import type { tasks } from "./changes.worker.ts";
import "./changes.css";

const MOST_SHOWN = 200;

const Diff = lazy(async () => (await import("../editor/Diff.tsx")).Diff);
const worker = new WorkerClient<typeof tasks>(
  () => new Worker(new URL("./changes.worker.ts", import.meta.url), { type: "module" }),
  { graceSeconds: 2, timeoutSeconds: 60 },
);

/** A text says why they are not known. */
const changes = signal<Change[] | string>("Comparing…");
const message = signal("");
/** Nothing is compared while the tab is closed. */
const shown = computed(() => (rulesTab.value === "changes" ? lastGood.value : undefined));

asyncEffect(
  async (signal) => {
    const [before, after] = [base.value, shown.value];
    changes.value = after
      ? await worker.call("compare", [before, after], { signal })
      : "The changes are listed once the rules have no errors.";
  },
  (error) => (changes.value = sentenceOf(error)),
);

// A commit holds what has changed since the last one, whatever the page is comparing with.
asyncEffect(
  async (signal) => {
    const [last, after] = [commits.value[0], shown.value];
    if (!last || !after || original.value.home !== "folder") return void (message.value = "");
    const before = await rulesAt(last.id);
    const found = before ? await worker.call("compare", [withSameVariants(before), after], { signal }) : [];
    if (!signal.aborted) message.value = commitMessage(found);
  },
  () => (message.value = ""),
);

function Line({ change: { words, place } }: { change: Change }): JSX.Element {
  return (
    <li>
      <span>{words}</span>
      {place && Object.hasOwn(edited.value.texts, place.file) && (
        <button
          type="button"
          class="button quiet small"
          title="Show this file below"
          onClick={() => (openFile.value = place.file)}
        >
          {`${fileName(place.file)}:${place.line}`}
        </button>
      )}
    </li>
  );
}

function Lines({ of }: { of: Change[] }): JSX.Element {
  return (
    <ul>
      {of.slice(0, MOST_SHOWN).map((change) => (
        <Line key={change.path} change={change} />
      ))}
      {of.length > MOST_SHOWN && <li>and {of.length - MOST_SHOWN} more</li>}
    </ul>
  );
}

function InWords(): JSX.Element {
  const found = changes.value;
  if (typeof found === "string")
    return (
      <p class="muted">
        <TextWithCode text={found} />
      </p>
    );
  const toRules = found.filter(({ topic }) => topic === "rules");
  const others = found.filter(({ topic }) => topic !== "rules");
  return (
    <>
      <h3>{toRules.length > 0 ? counted(toRules.length, "change") : "No change"} to the rules</h3>
      {found.length === 0 && (
        <p class="muted">What you tweak or type is listed here. Comments and layout do not count.</p>
      )}
      <Lines of={toRules} />
      {others.length > 0 && (
        <details open={toRules.length === 0}>
          <summary class="muted">{counted(others.length, "change")} to wording, looks and tests</summary>
          <Lines of={others} />
        </details>
      )}
    </>
  );
}

function StaleNote(): JSX.Element | null {
  const error = firstError.value;
  if (!error || !lastGood.value) return null;
  return (
    <NoticeBar tone="warning" role="status" actions={[{ label: "Show the error", run: () => reveal(error) }]}>
      The rules have an error, so these are the changes up to the last rules that worked.
    </NoticeBar>
  );
}

export function Changes(): JSX.Element {
  return (
    <>
      <section class="changes-words" aria-label="What has changed" tabIndex={0}>
        <StaleNote />
        <InWords />
      </section>
      {message.value && (
        <section class="changes-commit" aria-label="Suggested commit message">
          <h3 class="eyebrow">Suggested commit message</h3>
          <CopyButton class="button small" label="Copy" text={message.value} />
          <pre>{message.value}</pre>
        </section>
      )}
      <FileTabs />
      {!isWorkbook(openFile.value) && <Diff />}
    </>
  );
}
