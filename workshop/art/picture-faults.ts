import type { NamedPicture } from "../../dsl/model.ts";
import {
  counted,
  type Diagnostic,
  diagnostic,
  fileName,
  type Hint,
  isPicture,
  LIMITS,
  nearest,
  type OtherFormat,
  type PictureFacts,
  quotedList,
} from "../../dsl/source.ts";
import { endingOf, isWebAddress } from "./picture-index.ts";
import { hasTooManyPixels, isPictureFormat } from "./safe-picture.ts";

export interface Fault {
  /** Faults of one sort share a warning. */
  sort: "missing" | "address" | "outside" | "format" | "unclear" | "large" | "content" | "misnamed";
  message: string;
  hint: () => Hint;
}

const FORMATS = "PNG, JPEG, WebP or SVG";
const SAVE_AGAIN = `open it in a drawing program, and save it as ${FORMATS}`;
const CONTENTS: Record<OtherFormat, [is: string, hint: string]> = {
  gif: ["is really a GIF", SAVE_AGAIN],
  avif: ["is really an AVIF", SAVE_AGAIN],
  heic: ["is really a HEIC photo", SAVE_AGAIN],
  pdf: ["is really a PDF", SAVE_AGAIN],
  html: ["is a web page, not a picture", "save the picture itself, and not the page that shows it"],
  lfs: ["is only Git LFS's note of a picture", "run `git lfs pull`"],
  "bare svg": ["is an SVG that no browser can show", 'add xmlns="http://www.w3.org/2000/svg" to its <svg> tag'],
  empty: ["is an empty file", "copy it in again"],
  unknown: ["is not a picture, or is damaged", SAVE_AGAIN],
};

function fault(sort: Fault["sort"], message: string, hint: string): Fault {
  return { sort, message, hint: () => hint };
}

/** Why no file answers to a name. `paths` are the pictures that there are. */
export function absence(text: string, paths: ReadonlySet<string>): Fault {
  const shown = `\`${text.length > 80 ? `${text.slice(0, 77)}…` : text}\``;
  if (isWebAddress(text))
    return fault(
      "address",
      `${shown} is on the web, and pictures are never fetched`,
      "save it in the game's folder, under the same file name",
    );
  if (/^(?:[/\\~]|[a-z]:[/\\]|file:)|(?:^|[/\\])\.\.[/\\]/i.test(text))
    return fault("outside", `${shown} is not in the game's folder`, "copy it into that folder, or one inside it");
  if (endingOf(text) && !isPicture(text)) return fault("format", `${shown} is not ${FORMATS}`, SAVE_AGAIN);
  const hint = (): Hint => {
    const names = [...paths].map((path) => (endingOf(text) ? fileName(path) : fileName(path).replace(/\.\w+$/, "")));
    // Numbered pictures are each one slip from the next.
    const meant = /\d/.test(text) ? undefined : nearest(text.replace(/.*[/\\]/s, ""), names);
    return meant
      ? `did you mean \`${meant}\`?`
      : "put it in the game's folder, or one inside it; a link to elsewhere is not followed";
  };
  return { sort: "missing", message: `there is no picture called ${shown}`, hint };
}

export function ambiguity(text: string, paths: readonly string[]): Fault {
  const names = paths.map((path) => path.split("/").slice(-2).join("/"));
  return fault("unclear", `\`${text}\` could be ${quotedList(names, "or")}`, "write its folder too");
}

/** Why a file cannot be shown, if it cannot. */
export function refusal(path: string, facts: PictureFacts): Fault | undefined {
  const name = `\`${fileName(path)}\``;
  const smaller = "save a smaller copy: 750 × 1050 pixels fill a poker card at 300 dpi";
  if (facts.size > LIMITS.pictureBytes)
    return fault("large", `${name} is larger than ${LIMITS.pictureBytes / 1e6} MB`, smaller);
  if (hasTooManyPixels(facts))
    return fault(
      "large",
      `${name} is ${facts.width} × ${facts.height}, which is more than ${LIMITS.picturePixels / 1e6} million pixels`,
      smaller,
    );
  if (isPictureFormat(facts.format)) return undefined;
  const [is, hint] = Object.hasOwn(CONTENTS, facts.format) ? CONTENTS[facts.format] : CONTENTS.unknown;
  return fault("content", `${name} ${is}`, hint);
}

/** A picture of one format under another's name is still shown. */
export function misnaming(path: string, { format }: PictureFacts): Fault | undefined {
  if (endingOf(path) === format) return undefined;
  const message = `\`${fileName(path)}\` is really ${format === "svg" ? "an SVG" : `a ${format === "webp" ? "WebP" : format.toUpperCase()}`}`;
  return fault(
    "misnamed",
    message,
    `it is shown all the same, but other programs may need its name to end in \`.${format}\``,
  );
}

const MOST_NAMED = 3;

/** One warning for each sort of fault, at the first picture that has it. */
export function warningsOf(faults: readonly [NamedPicture, Fault][]): Diagnostic[] {
  return [...new Set(faults.map(([, { sort }]) => sort))].flatMap((sort) => {
    const [first, ...others] = faults.filter(([, each]) => each.sort === sort);
    if (!first) return [];
    const [{ span }, { message, hint }] = first;
    const names = others
      .slice(0, MOST_NAMED)
      .map(([{ text }]) => `\`${text.replace(/.*[/\\](?=.)/s, "").slice(0, 40)}\``);
    const listed = `${names.join(", ")}${others.length > MOST_NAMED ? ", …" : ""}`;
    const more = others.length > 0 ? `; likewise ${counted(others.length, "more picture")} (${listed})` : "";
    return diagnostic("warning", span, message + more, hint());
  });
}
