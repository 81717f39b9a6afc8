import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { counted, factsInPointer } from "../../dsl/source.ts";
import { safePicture } from "../../workshop/art.ts";
import { addPictures, removePictures, replacePicture } from "../storage/picture-files.ts";
import { chooseFiles, PICTURE_ENDINGS } from "../ui/choose-files.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { confirmed } from "../ui/questions.ts";
import { shownPath } from "../workspace/own-files.ts";
import { pictureBlob, picturesAmong } from "../workspace/pictures.ts";
import { edited, isReadOnly, original } from "../workspace/state.ts";
import "./styles/pictures.css";

const PAGE = 48;

function sizeText(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

function Thumbnail({ pointer }: { pointer: string }): JSX.Element {
  const blob = pictureBlob(pointer);
  const address = useSignal<string | undefined>(undefined);
  useEffect(() => {
    const made = blob?.arrayBuffer().then((bytes) => {
      const safe = safePicture(new Uint8Array(bytes));
      address.value = safe ? URL.createObjectURL(new Blob([safe.bytes as BufferSource], { type: safe.type })) : "";
      return address.value;
    });
    const settled = made?.catch(() => (address.value = ""));
    return () => void settled?.then((each) => URL.revokeObjectURL(each));
  }, [blob]);
  return (
    <div class="picture-thumbnail">
      {address.value ? <img src={address.value} alt="" /> : address.value === "" && <span>Cannot be shown</span>}
    </div>
  );
}

async function askToRemove(paths: string[]): Promise<void> {
  const isRemoved = await confirmed({
    title: `Remove ${counted(paths.length, "picture")}?`,
    text: `This cannot be undone${original.peek().home === "folder" ? ", and it deletes from the disk too" : ""}.`,
    items: paths.slice(0, PAGE).map(shownPath),
    yes: "Remove",
    isDangerous: true,
  });
  if (isRemoved) removePictures(paths);
}

async function askToReplace(path: string): Promise<void> {
  const [file] = await chooseFiles({ accept: PICTURE_ENDINGS });
  if (!file) return;
  // The old picture may be the designer's only copy.
  const question = { title: `Replace ${shownPath(path)} on disk?`, yes: "Replace", isDangerous: true };
  if (original.peek().home !== "folder" || (await confirmed(question))) await replacePicture(path, file);
}

function Picture({ path, pointer }: { path: string; pointer: string }): JSX.Element {
  const { size = 0, width, height } = factsInPointer(pointer) ?? {};
  const name = shownPath(path);
  return (
    <li>
      <Thumbnail key={pointer} pointer={pointer} />
      <span class="truncate" title={name}>
        {name}
      </span>
      <span class="note">{`${width === undefined ? "" : `${width} × ${height}, `}${sizeText(size)}`}</span>
      <div class="hstack">
        <button
          type="button"
          class="button small"
          aria-label={`Replace ${name}`}
          onClick={() => void askToReplace(path)}
        >
          Replace…
        </button>
        <button
          type="button"
          class="button quiet small"
          aria-label={`Remove ${name}`}
          onClick={() => void askToRemove([path])}
        >
          Remove
        </button>
      </div>
    </li>
  );
}

/** The open game's pictures, to add, replace and remove. */
export function Pictures({ onClose }: { onClose(this: void): void }): JSX.Element {
  const [sought, most] = [useSignal(""), useSignal(PAGE)];
  const all = picturesAmong(edited.value.texts).filter(([path]) => !isReadOnly(path));
  const found = all
    .filter(([path]) => shownPath(path).toLowerCase().includes(sought.value.trim().toLowerCase()))
    .sort(([one], [other]) => one.localeCompare(other, undefined, { numeric: true }));
  const bytes = all.reduce((sum, [, pointer]) => sum + (factsInPointer(pointer)?.size ?? 0), 0);
  const add = (options: Parameters<typeof chooseFiles>[0]): void => void chooseFiles(options).then(addPictures);
  return (
    <Dialog isWide title="Pictures" onClose={onClose}>
      <div class="picture-tools hstack">
        <button type="button" class="button" onClick={() => add({ multiple: true, accept: PICTURE_ENDINGS })}>
          Add pictures…
        </button>
        <button type="button" class="button" onClick={() => add({ webkitdirectory: true })}>
          Add a folder…
        </button>
        <span class="muted" role="status">
          {all.length > 0 && `${counted(all.length, "picture")}, ${sizeText(bytes)}`}
        </span>
        {all.length > 0 && (
          <input
            class="field"
            type="search"
            aria-label="Find a picture"
            placeholder="Find a picture"
            onInput={(event) => (sought.value = event.currentTarget.value)}
          />
        )}
      </div>
      {all.length === 0 ? (
        <p class="picture-drop">Drop PNG, JPEG, WebP or SVG files here, or a folder of them.</p>
      ) : (
        <ul class="picture-list plain-list" aria-label="Pictures">
          {found.slice(0, most.value).map(([path, pointer]) => (
            <Picture key={path} path={path} pointer={pointer} />
          ))}
        </ul>
      )}
      <div class="dialog-buttons">
        {found.length > most.value && (
          <button type="button" class="button" onClick={() => (most.value += PAGE)}>
            Show more
          </button>
        )}
        {found.length > 1 && (
          <button type="button" class="button" onClick={() => void askToRemove(found.map(([path]) => path))}>
            {`Remove all ${found.length}…`}
          </button>
        )}
        <button type="button" class="button primary" onClick={onClose}>
          Close
        </button>
      </div>
    </Dialog>
  );
}
