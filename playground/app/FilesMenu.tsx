import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { downloadAll } from "../storage/download-all.ts";
import { droppedFiles } from "../storage/dropped.ts";
import { fragmentIn } from "../storage/link.ts";
import { discardDraft } from "../storage/open-game.ts";
import { upload } from "../storage/upload.ts";
import { chooseFiles, PICTURE_ENDINGS } from "../ui/choose-files.ts";
import { Icon } from "../ui/Icon.tsx";
import { MenuItem, Popover } from "../ui/Popover.tsx";
import { ask, confirmed, OTHER_ANSWER } from "../ui/questions.ts";
import { shownPath } from "../workspace/own-files.ts";
import { edited, language, original, setText } from "../workspace/state.ts";
import { differences } from "../workspace/texts.ts";
import { titleOf, withTitle } from "../workspace/titles.ts";
import { Pictures } from "./Pictures.tsx";

const ENDINGS = `.yaml,.yml,.rules,.csv,.tsv,.xlsx,.zip,${PICTURE_ENDINGS}`;
const LONGEST_TITLE = 80;

/** Files dropped anywhere on the page are uploaded, unless it is on a place marked `data-takes-files`. */
export const DROP_TARGET = {
  onDragOver(event: DragEvent): void {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  },
  onDropCapture(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.target instanceof Element && event.target.closest("[data-takes-files]")) return;
    event.stopPropagation();
    void upload(droppedFiles(event.dataTransfer));
  },
};

async function askForLink(): Promise<void> {
  const faultOf = (text: string): string | undefined =>
    fragmentIn(text) ? undefined : "a share link has #share= in it";
  const text = "Paste a link from any playground, whatever its address.";
  const link = await ask({
    title: "Open a share link",
    text,
    yes: "Open",
    field: { label: "Link", start: "", faultOf },
  });
  if (link !== undefined) location.hash = fragmentIn(link);
}

function openTitle(): string {
  return titleOf(edited.peek().texts, edited.peek().game, language.peek());
}

async function askToRename(): Promise<void> {
  const faultOf = (name: string): string | undefined =>
    name === "" || name.length > LONGEST_TITLE ? `give a name of at most ${LONGEST_TITLE} characters` : undefined;
  const field = { label: "Name", start: openTitle(), faultOf };
  const name = await ask({ title: "Rename this game", yes: "Rename", field });
  const { texts, game } = edited.peek();
  if (name !== undefined) setText(game, withTitle(texts[game] ?? "", name, language.peek()));
}

async function askToDelete(): Promise<void> {
  const { id } = original.peek();
  const answer = await ask({
    title: `Delete ${openTitle()}?`,
    text: "Its rules, house rules and pictures will go from this browser for good. A zip can be uploaded again later.",
    yes: "Delete",
    other: "Download a zip first",
    isDangerous: true,
  });
  if (answer === undefined || id !== original.peek().id) return;
  await (answer === OTHER_ANSWER ? downloadAll().then(askToDelete) : discardDraft());
}

async function askToReset(): Promise<void> {
  const items = differences(original.peek().texts, edited.peek().texts).map(shownPath);
  const text = `The game on the table will go${items.length > 0 ? ", and so will your work on these files:" : "."}`;
  if (await confirmed({ title: "Reset to the bundled files?", text, items, yes: "Reset", isDangerous: true }))
    await discardDraft();
}

export function FilesMenu(): JSX.Element {
  const { home } = original.value;
  const showsPictures = useSignal(false);
  return (
    <>
      <Popover
        label="Files"
        button={{ class: "button" }}
        face={
          <>
            Files
            <Icon name="down" />
          </>
        }
      >
        <MenuItem run={downloadAll}>Download all as a zip</MenuItem>
        <MenuItem run={() => upload(chooseFiles({ multiple: true, accept: ENDINGS }))}>Upload files or a zip…</MenuItem>
        <MenuItem run={() => upload(chooseFiles({ webkitdirectory: true }))}>Upload a folder…</MenuItem>
        <MenuItem run={() => (showsPictures.value = true)}>Pictures…</MenuItem>
        <MenuItem run={askForLink}>Open a share link…</MenuItem>
        {home === "copy" && (
          <>
            <hr />
            <MenuItem run={askToRename}>Rename this game…</MenuItem>
            <MenuItem isDangerous run={askToDelete}>
              Delete this game…
            </MenuItem>
          </>
        )}
        {home === "bundled" && (
          <>
            <hr />
            <MenuItem isDangerous run={askToReset}>
              Reset to the bundled files…
            </MenuItem>
          </>
        )}
      </Popover>
      {showsPictures.value && <Pictures onClose={() => (showsPictures.value = false)} />}
    </>
  );
}
