import { effect, signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { beside, fileName, isPicture, isWorkbook } from "../../../dsl/source.ts";
import { bytesOf } from "../../storage/archive.ts";
import { download } from "../../storage/download.ts";
import { unedited } from "../../storage/sync.ts";
import { Icon } from "../../ui/Icon.tsx";
import { MenuItem, Popover } from "../../ui/Popover.tsx";
import { ask, confirmed } from "../../ui/questions.ts";
import { moveAmongTabs } from "../../ui/Tabs.tsx";
import { faultOfNewPath, homeFolder, isOwn, putFile, renameFile, shownPath } from "../../workspace/own-files.ts";
import { diagnostics, edited, isReadOnly, openFile, original } from "../../workspace/state.ts";
import "./file-tabs.css";

const opened = signal<readonly string[]>([]);

effect(() => {
  const { texts } = edited.value;
  const paths = [...new Set([...opened.peek(), openFile.value])].filter((path) => Object.hasOwn(texts, path));
  if (paths.join("\n") !== opened.peek().join("\n")) opened.value = paths;
});

function closeTab(path: string): void {
  const rest = opened.peek().filter((each) => each !== path);
  if (path === openFile.peek()) openFile.value = rest[opened.peek().indexOf(path)] ?? rest.at(-1) ?? path;
  if (rest.length > 0) opened.value = rest;
}

function isChanged(path: string): boolean {
  return edited.value.texts[path] !== original.value.texts[path];
}

async function askForNewFile(): Promise<void> {
  const pathOf = (name: string): string => `${homeFolder()}/${name}`;
  const text =
    "Give it a name such as night.rules or cards.csv, then name it under “include”, or a table under “from”.";
  const name = await ask({
    title: "New file",
    text,
    yes: "Make it",
    field: {
      label: "Name",
      start: "",
      faultOf: (each) =>
        isWorkbook(each)
          ? "a workbook is made in a spreadsheet, and dropped on this page"
          : faultOfNewPath(pathOf(each)),
    },
  });
  if (name === undefined) return;
  putFile(pathOf(name), "");
  openFile.value = pathOf(name);
}

async function askToRename(path: string): Promise<void> {
  const faultOf = (name: string): string | undefined =>
    /^\.*$|[/\\]/.test(name)
      ? "give a name, without a folder"
      : isWorkbook(name) !== isWorkbook(path)
        ? "only a workbook's name ends in .xlsx"
        : faultOfNewPath(beside(path, name));
  const name = await ask({
    title: `Rename ${fileName(path)}`,
    yes: "Rename",
    field: { label: "Name", start: fileName(path), faultOf },
  });
  if (name !== undefined) renameFile(path, beside(path, name));
}

async function askToDelete(path: string): Promise<void> {
  const text = `The file will be gone for good${original.peek().home === "folder" ? ", on disk too" : ""}.`;
  if (await confirmed({ title: `Delete ${fileName(path)}?`, text, yes: "Delete", isDangerous: true }))
    putFile(path, undefined);
}

async function askToUndo(path: string): Promise<void> {
  const text =
    original.peek().home === "folder"
      ? "What you have changed on this page will be taken back, on disk too. What was written in another editor stays."
      : "The file will be as it is in the base game.";
  const question = { title: `Undo all edits to ${fileName(path)}?`, text, yes: "Undo them", isDangerous: true };
  if (!(await confirmed(question))) return;
  // The disk may have changed while the question was open.
  const before = unedited.peek()[path];
  if (before !== undefined) putFile(path, before);
}

function FileMenu(): JSX.Element {
  const path = openFile.value;
  const before = unedited.value[path];
  return (
    <Popover label="This file" button={{ class: "button quiet icon small" }} face={<Icon name="more" />}>
      <MenuItem run={askForNewFile}>New file…</MenuItem>
      <MenuItem run={() => download(fileName(path), bytesOf(path, edited.peek().texts[path] ?? ""))}>
        Download this file
      </MenuItem>
      {isOwn(path) && <MenuItem run={() => askToRename(path)}>Rename…</MenuItem>}
      {before !== undefined && before !== edited.value.texts[path] && (
        <MenuItem isDangerous run={() => askToUndo(path)}>
          Undo all edits…
        </MenuItem>
      )}
      {isOwn(path) && (
        <MenuItem isDangerous run={() => askToDelete(path)}>
          Delete…
        </MenuItem>
      )}
    </Popover>
  );
}

function FilePicker(): JSX.Element {
  const paths = Object.keys(edited.value.texts)
    .filter((path) => !isPicture(path))
    .sort();
  const folderOf = (path: string): string => beside(shownPath(path), ".");
  return (
    <div class="select-face button quiet small">
      <Icon name="folder" />
      <span aria-hidden="true">Open</span>
      <select
        aria-label="File"
        value={openFile.value}
        onChange={(event) => (openFile.value = event.currentTarget.value)}
      >
        {[...new Set(paths.map(folderOf))].sort().map((folder) => (
          <optgroup key={folder} label={folder || fileName(homeFolder())}>
            {paths
              .filter((path) => folderOf(path) === folder)
              .map((path) => (
                <option key={path} value={path}>
                  {fileName(path) + (isChanged(path) ? " •" : "")}
                </option>
              ))}
          </optgroup>
        ))}
      </select>
    </div>
  );
}

function FileTab({ path }: { path: string }): JSX.Element {
  const isOpen = path === openFile.value;
  const hasError = diagnostics.value.some(({ file, severity }) => file === path && severity === "error");
  const tab = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (isOpen) tab.current?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [isOpen]);
  return (
    <div ref={tab} class={`file-tab${isOpen ? " open" : ""}`} role="presentation">
      <button
        type="button"
        role="tab"
        aria-selected={isOpen}
        tabIndex={isOpen ? 0 : -1}
        title={shownPath(path)}
        onClick={() => (openFile.value = path)}
        onKeyDown={({ key }) => key === "Delete" && closeTab(path)}
      >
        {fileName(path)}
        {(hasError || isChanged(path)) && (
          <i class={hasError ? "error" : "changed"} title={hasError ? "Has errors" : "Edited"}>
            {hasError ? "!" : ""}
          </i>
        )}
      </button>
      {opened.value.length > 1 && (
        <button type="button" tabIndex={-1} aria-label={`Close ${fileName(path)}`} onClick={() => closeTab(path)}>
          <Icon name="close" />
        </button>
      )}
    </div>
  );
}

export function FileTabs(): JSX.Element {
  return (
    <div class="file-tabs hstack">
      <FilePicker />
      <div role="tablist" aria-label="Open files" onKeyDown={moveAmongTabs}>
        {opened.value.map((path) => (
          <FileTab key={path} path={path} />
        ))}
      </div>
      {isReadOnly(openFile.value) && (
        <span class="badge" title="It belongs to the bundled game. Change it from a house rule.">
          Read only
        </span>
      )}
      <FileMenu />
    </div>
  );
}
