import { useSignal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { counted, fileName, inWords, isWorkbook } from "../../dsl/source.ts";
import { downloadAll } from "../storage/download-all.ts";
import { HAS_FOLDER } from "../storage/folder.ts";
import { fingerprintOf, mayBeShort, neededFiles, packLink } from "../storage/link.ts";
import { carriedOf, leftOutOf } from "../storage/link-contents.ts";
import { draftNow, positionNow } from "../storage/snapshot.ts";
import { CopyButton } from "../ui/CopyButton.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Icon } from "../ui/Icon.tsx";
import { NoticeBar } from "../ui/NoticeBar.tsx";
import { sentenceOf } from "../ui/notices.ts";
import { bundledGame } from "../workspace/bundled.ts";
import { gameName } from "../workspace/games.ts";
import { isStale, original } from "../workspace/state.ts";
import { differences } from "../workspace/texts.ts";

const IS_LOCAL = HAS_FOLDER || ["127.0.0.1", "localhost"].includes(location.hostname);

function startsFromBundled(): boolean {
  const { game, texts } = original.value;
  const bundled = bundledGame(gameName(game));
  return bundled !== undefined && differences(bundled.texts, texts).length === 0;
}

function ShareDialog({ onClose }: { onClose(this: void): void }): JSX.Element {
  // Taken once, so that the link holds still while bots play on.
  const work = useSignal({ ...draftNow(), ...positionNow() }).value;
  const isShort = useSignal(false);
  const link = useSignal("");
  const message = useSignal("");
  const leftOut = useSignal<string | undefined>(undefined);
  const workbooks = useSignal<string[]>([]);
  useSignalEffect(() => {
    const { texts } = original.value;
    const wantsShort = isShort.value;
    link.value = message.value = "";
    const start = wantsShort ? { fingerprint: fingerprintOf(texts) } : { files: neededFiles(texts, work) };
    const carried = carriedOf({ ...work, ...start }, texts);
    leftOut.value = leftOutOf(carried);
    workbooks.value = Object.keys({ ...carried.files, ...carried.edits })
      .filter(isWorkbook)
      .map(fileName);
    packLink(carried).then(
      (fragment) => wantsShort === isShort.peek() && (link.value = location.origin + location.pathname + fragment),
      (error: unknown) => (message.value = sentenceOf(error)),
    );
  });
  return (
    <Dialog title="Share this game" onClose={onClose}>
      <p>
        The link holds the rules with your edits, and the game on the table with every secret in it. Nothing is sent
        anywhere until you send it.
      </p>
      {isStale.value && (
        <p class="notice warning">
          The rules have an error. The link holds them as they are typed, so it opens at that error, with no game on the
          table until it is mended.
        </p>
      )}
      {leftOut.value && (
        <NoticeBar tone="warning" actions={[{ label: "Download a zip", run: () => void downloadAll() }]}>
          {`The link leaves out ${leftOut.value}. The game plays without them, and a zip has everything.`}
        </NoticeBar>
      )}
      {workbooks.value.length > 0 && (
        <p class="notice">{`It holds every sheet of ${inWords(workbooks.value, "and")}, even those that the game does not read.`}</p>
      )}
      <input
        class="field"
        aria-label="Link"
        readOnly
        value={link.value}
        onFocus={(event) => event.currentTarget.select()}
      />
      <p class="muted" role="status">
        {message.value || (link.value ? `${counted(link.value.length, "character")}.` : "Packing…")}
      </p>
      {startsFromBundled() && mayBeShort(original.value.texts, work) && (
        <label class="choice">
          <input
            type="checkbox"
            checked={isShort.value}
            onChange={(event) => (isShort.value = event.currentTarget.checked)}
          />
          <span>
            Short link
            <small>
              For chats that cut long ones. It carries only your house rules, and lays them over the bundled game as
              that is when the link is opened.
            </small>
          </span>
        </label>
      )}
      {IS_LOCAL && (
        <p class="notice">
          This address leads to your own computer. Others can paste the link into their playground, under Files.
        </p>
      )}
      <div class="dialog-buttons">
        <button type="button" class="button" onClick={onClose}>
          Close
        </button>
        <CopyButton class="button primary" label="Copy link" text={link.value} />
      </div>
    </Dialog>
  );
}

export function Share(): JSX.Element {
  const isOpen = useSignal(false);
  return (
    <>
      <button type="button" class="button primary" onClick={() => (isOpen.value = true)}>
        <Icon name="link" />
        Share
      </button>
      {isOpen.value && <ShareDialog onClose={() => (isOpen.value = false)} />}
    </>
  );
}
