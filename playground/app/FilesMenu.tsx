import type { JSX } from "preact";
import { downloadAll } from "../storage/download-all.ts";
import { droppedFiles } from "../storage/dropped.ts";
import { fragmentIn } from "../storage/link.ts";
import { discardDraft } from "../storage/open-game.ts";
import { upload } from "../storage/upload.ts";
import { Icon } from "../ui/Icon.tsx";
import { MenuItem, Popover } from "../ui/Popover.tsx";
import { ask, confirmed } from "../ui/questions.ts";
import { shownPath } from "../workspace/own-files.ts";
import { edited, original } from "../workspace/state.ts";
import { differences } from "../workspace/texts.ts";

function chooseUpload(options: { multiple?: boolean; accept?: string; webkitdirectory?: boolean }): void {
  const input = Object.assign(document.createElement("input"), { type: "file", ...options });
  input.onchange = () => void upload([...(input.files ?? [])]);
  input.click();
}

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

async function askToDiscard(): Promise<void> {
  const { home, texts } = original.peek();
  const items = differences(texts, edited.peek().texts).map(shownPath);
  const question =
    home === "copy"
      ? { title: "Delete this copy?", text: "The game and your edits to it will go from this browser.", yes: "Delete" }
      : {
          title: "Reset to the bundled files?",
          text: `The game on the table will go${items.length > 0 ? ", and so will your work on these files:" : "."}`,
          items,
          yes: "Reset",
        };
  if (await confirmed({ ...question, isDangerous: true })) discardDraft();
}

export function FilesMenu(): JSX.Element {
  const { home } = original.value;
  return (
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
      <MenuItem run={() => chooseUpload({ multiple: true, accept: ".yaml,.yml,.rules,.csv,.tsv,.zip" })}>
        Upload files or a zip…
      </MenuItem>
      <MenuItem run={() => chooseUpload({ webkitdirectory: true })}>Upload a folder…</MenuItem>
      <MenuItem run={askForLink}>Open a share link…</MenuItem>
      {(home === "bundled" || home === "copy") && (
        <>
          <hr />
          <MenuItem isDangerous run={askToDiscard}>
            {home === "copy" ? "Delete this copy…" : "Reset to the bundled files…"}
          </MenuItem>
        </>
      )}
    </Popover>
  );
}
