import type { JSX } from "preact";
import { downloadAll } from "../storage/download-all.ts";
import { keepCopy, switchGame } from "../storage/open-game.ts";
import { conflicts, saveError } from "../storage/sync.ts";
import { Banner } from "../ui/Banner.tsx";
import { CloseButton } from "../ui/controls.tsx";
import { dismiss, notices } from "../ui/notices.ts";
import { original } from "../workspace/state.ts";
import { Conflict } from "./Conflict.tsx";

const LINK_ACTIONS = [
  { label: "Keep a copy", run: keepCopy },
  { label: "Back to my work", run: () => void switchGame() },
];

export function Banners(): JSX.Element {
  return (
    <div class="app-banners">
      {original.value.home === "link" && (
        <Banner
          tone="plain"
          text="This game came in a link. Your own work is untouched, and if you edit this one it is kept as a copy."
          actions={LINK_ACTIONS}
        />
      )}
      {saveError.value && (
        <Banner tone="danger" text={saveError.value} actions={[{ label: "Download the files", run: downloadAll }]} />
      )}
      {[...conflicts.value.keys()].map((path) => (
        <Conflict key={path} path={path} />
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
          <CloseButton onClick={() => dismiss(notice)} />
        </Banner>
      ))}
    </div>
  );
}
