import type { JSX } from "preact";
import { downloadAll } from "../storage/download-all.ts";
import { keepCopy, switchGame } from "../storage/open-game.ts";
import { conflicts, saveError } from "../storage/sync.ts";
import { NoticeBar } from "../ui/NoticeBar.tsx";
import { dismiss, type Notice, notices } from "../ui/notices.ts";
import { TextWithCode } from "../ui/TextWithCode.tsx";
import { original } from "../workspace/state.ts";
import { Conflict } from "./Conflict.tsx";

const LINK_ACTIONS = [
  { label: "Keep a copy", run: () => void keepCopy() },
  { label: "Back to my work", run: () => void switchGame() },
];

/** Any of its actions also dismisses it. */
function Dismissible({ notice }: { notice: Notice }): JSX.Element {
  const { tone, text } = notice;
  const actions = notice.actions?.map(({ label, run }) => ({
    label,
    run() {
      dismiss(notice);
      run();
    },
  }));
  return (
    <NoticeBar
      tone={tone}
      role={tone === "plain" ? "status" : "alert"}
      actions={actions}
      onDismiss={() => dismiss(notice)}
    >
      <TextWithCode text={text} />
    </NoticeBar>
  );
}

export function Banners(): JSX.Element {
  // Good news that has not yet faded must not stand beside "Not saved".
  const isSaved = saveError.value === undefined;
  return (
    <div class="app-banners">
      {original.value.home === "link" && (
        <NoticeBar role="status" actions={LINK_ACTIONS}>
          This game came in a link. Your own work is untouched, and if you edit this one it is kept as a copy.
        </NoticeBar>
      )}
      {saveError.value && (
        <NoticeBar
          tone="danger"
          role="alert"
          actions={[{ label: "Download the files", run: () => void downloadAll() }]}
        >
          <TextWithCode text={saveError.value} />
        </NoticeBar>
      )}
      {[...conflicts.value.keys()].map((path) => (
        <Conflict key={path} path={path} />
      ))}
      {notices.value
        .filter(({ tone, actions }) => isSaved || tone !== "plain" || actions)
        .map((notice) => (
          <Dismissible key={notice.text} notice={notice} />
        ))}
    </div>
  );
}
