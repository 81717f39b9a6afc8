import { useSignal } from "@preact/signals";
import { diffLines } from "diff";
import type { ComponentChildren, JSX } from "preact";
import { keepCopy, pick } from "../keeping/session.ts";
import { conflicts, settle, trouble } from "../keeping/sync.ts";
import { downloadAll } from "../keeping/transfer.ts";
import { dismiss, type Notice, notices } from "../workspace/notices.ts";
import { shownPath } from "../workspace/own-files.ts";
import { edited, original } from "../workspace/state.ts";
import { Dialog } from "./Dialog.tsx";
import { Icon } from "./Icon.tsx";
import { Worded } from "./Worded.tsx";

function Actions({ actions = [] }: Pick<Notice, "actions">): JSX.Element {
  return (
    <>
      {actions.map((action) => (
        <button key={action.label} type="button" class="button small" onClick={() => action.run()}>
          {action.label}
        </button>
      ))}
    </>
  );
}

function Banner({ tone, text, actions, children }: Notice & { children?: ComponentChildren }): JSX.Element {
  return (
    <div class={`shell-banner notice ${tone}`} role={tone === "plain" ? "status" : "alert"}>
      <p>
        <Worded text={text} />
      </p>
      <Actions actions={actions} />
      {children}
    </div>
  );
}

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

function Conflict({ path, theirs }: { path: string; theirs: string | undefined }): JSX.Element {
  const isComparing = useSignal(false);
  const where = original.value.home === "folder" ? "on disk" : "in another tab";
  const mine = edited.value.texts[path];
  const choices = [
    { label: "Keep mine", run: () => settle(path, "mine") },
    { label: `Take the one ${where}`, run: () => settle(path, "theirs") },
  ];
  const text = `${shownPath(path)} was ${theirs === undefined ? "deleted" : "changed"} ${where} while you were editing it. Neither version has been overwritten.`;
  return (
    <Banner
      tone="warning"
      text={text}
      actions={[{ label: "Show both", run: () => (isComparing.value = true) }, ...choices]}
    >
      {isComparing.value && (
        <Dialog isWide title={shownPath(path)} onClose={() => (isComparing.value = false)}>
          <div class="shell-versions">
            <Version title="Mine" text={mine} other={theirs} />
            <Version title={`The one ${where}`} text={theirs} other={mine} />
          </div>
          <div class="shell-buttons">
            <Actions actions={[{ label: "Decide later", run: () => (isComparing.value = false) }, ...choices]} />
          </div>
        </Dialog>
      )}
    </Banner>
  );
}

const LINK_ACTIONS = [
  { label: "Keep a copy", run: keepCopy },
  { label: "Back to my work", run: () => void pick() },
];

export function Banners(): JSX.Element {
  return (
    <div class="shell-banners">
      {original.value.home === "link" && (
        <Banner
          tone="plain"
          text="This game came in a link. Your own work is untouched, and if you edit this one it is kept as a copy."
          actions={LINK_ACTIONS}
        />
      )}
      {trouble.value && (
        <Banner tone="danger" text={trouble.value} actions={[{ label: "Download the files", run: downloadAll }]} />
      )}
      {[...conflicts.value].map(([path, theirs]) => (
        <Conflict key={path} path={path} theirs={theirs} />
      ))}
      {notices.value.map((notice) => (
        <Banner
          key={notice.text}
          {...notice}
          actions={notice.actions?.map((action) => ({
            ...action,
            run: () => {
              dismiss(notice);
              action.run();
            },
          }))}
        >
          <button type="button" class="button quiet icon small" aria-label="Dismiss" onClick={() => dismiss(notice)}>
            <Icon name="close" />
          </button>
        </Banner>
      ))}
    </div>
  );
}
