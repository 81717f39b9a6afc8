import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { counted } from "../../../dsl/source.ts";
import { droppedFiles } from "../../storage/dropped.ts";
import { classes } from "../../ui/classes.ts";
import { Select } from "../../ui/controls.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { NoticeBar } from "../../ui/NoticeBar.tsx";
import { TextWithCode } from "../../ui/TextWithCode.tsx";
import { BUNDLED_GAMES, bundledGame } from "../../workspace/bundled.ts";
import { language } from "../../workspace/state.ts";
import { aboutOf, titleOf } from "../../workspace/titles.ts";
import { FileButtons } from "./FileButtons.tsx";
import { SheetPreview } from "./SheetPreview.tsx";
import {
  bring,
  bringCells,
  close,
  fault,
  isBusy,
  pickSheet,
  pictures,
  preview,
  remarks,
  sheetPath,
  startBlank,
  startFromSheet,
  startLike,
  suggestedName,
  typedName,
} from "./state.ts";
import "./start.css";

function FromSheet(): JSX.Element {
  const waiting = Object.keys(pictures.value).length;
  return (
    <section class="start-drop vstack" aria-label="From a spreadsheet">
      <h3>From your spreadsheet</h3>
      <p>Drop a sheet of cards here, with its pictures or their folder. It may be XLSX, CSV or TSV.</p>
      <div class="row">
        <FileButtons files="Choose files…" folder="Choose a folder…" />
      </div>
      <textarea
        class="field"
        rows={1}
        aria-label="Pasted cells"
        placeholder="Or copy the cells, with their headings, and paste them here"
        value=""
        onInput={({ currentTarget }) => {
          bringCells(currentTarget.value);
          currentTarget.value = "";
        }}
      />
      {waiting > 0 && <p role="status">{counted(waiting, "picture")} so far. Now bring the sheet.</p>}
    </section>
  );
}

function LikeBundled(): JSX.Element {
  const id = useSignal(BUNDLED_GAMES[0]?.id ?? "");
  const game = bundledGame(id.value);
  return (
    <section class="sheet vstack">
      <h3>Like another game</h3>
      <p class="note">{game && aboutOf(game.texts, game.game, language.value)}</p>
      <div class="row">
        <Select
          class="field"
          label="Game to start from"
          options={BUNDLED_GAMES.map((each) => [each.id, titleOf(each.texts, each.game, language.value)])}
          value={id.value}
          onPick={(picked) => (id.value = picked)}
        />
        <button type="button" class="button" disabled={isBusy.value} onClick={() => game && void startLike(game)}>
          Start from a copy
        </button>
      </div>
    </section>
  );
}

function Ways(): JSX.Element {
  return (
    <div class="start-ways">
      <FromSheet />
      <section class="sheet vstack">
        <h3>Blank</h3>
        <p class="note">Four cards and a few short rules, to turn into your own.</p>
        <div class="row">
          <button type="button" class="button" disabled={isBusy.value} onClick={() => void startBlank()}>
            Start a blank game
          </button>
        </div>
      </section>
      <LikeBundled />
    </div>
  );
}

/** Cells may be pasted anywhere in the dialog, though one line in the name's field is only a name. */
function takePaste(event: ClipboardEvent): void {
  const text = event.clipboardData?.getData("text/plain") ?? "";
  // A spreadsheet also copies a picture of its cells, so text comes first.
  const files = text.trim().includes("\n") ? [] : [...(event.clipboardData?.files ?? [])];
  if (files.length === 0 && event.target instanceof HTMLInputElement && !text.trim().includes("\n")) return;
  event.preventDefault();
  if (files.length > 0) void bring(files);
  else bringCells(text);
}

export function Start(): JSX.Element {
  const path = sheetPath.value;
  const isDraggedOver = useSignal(false);
  const takeDrop = (event: DragEvent): void => {
    isDraggedOver.value = false;
    if (event.dataTransfer?.types.includes("Files")) void bring(droppedFiles(event.dataTransfer));
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: its buttons do all that dropping and pasting do
    <div
      class={classes("start", path !== undefined && "has-sheet", isDraggedOver.value && "dragged-over")}
      data-takes-files
      onDragOver={() => (isDraggedOver.value = true)}
      onDragLeave={() => (isDraggedOver.value = false)}
      onDrop={takeDrop}
      onPaste={takePaste}
    >
      <Dialog title="Start a game" isWide onClose={close}>
        <label class="start-name hstack">
          Name
          <input
            class="field"
            maxLength={80}
            placeholder={suggestedName.value}
            value={typedName.value}
            onInput={(event) => (typedName.value = event.currentTarget.value)}
          />
        </label>
        {path === undefined ? <Ways /> : <SheetPreview path={path} />}
        {remarks.value.map((text) => (
          <NoticeBar key={text} tone="warning" role="status">
            <TextWithCode text={text} />
          </NoticeBar>
        ))}
        {fault.value && (
          <NoticeBar tone="danger" role="alert">
            <TextWithCode text={fault.value} />
          </NoticeBar>
        )}
        <div class="dialog-buttons">
          {path !== undefined && (
            <button type="button" class="button quiet" onClick={() => pickSheet(undefined)}>
              Back
            </button>
          )}
          <button type="button" class="button" onClick={close}>
            Cancel
          </button>
          {path !== undefined && (
            <button
              type="button"
              class="button primary"
              disabled={isBusy.value || !preview.value?.cards}
              onClick={() => void startFromSheet(path)}
            >
              Start the game
            </button>
          )}
        </div>
      </Dialog>
    </div>
  );
}
