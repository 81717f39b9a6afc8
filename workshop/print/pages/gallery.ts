import ICON_SHAPES from "virtual:icon-shapes";
import type { CardSize } from "../../../dsl/model.ts";
import type { FoundArt, FoundPicture } from "../../art/find-art.ts";
import { type Run, runsOf } from "../../art/text-runs.ts";
import { html, type Markup } from "../../format/html.ts";
import type { PagePicture, PrintedPage } from "./page-pictures.ts";

/** 300 to the inch. */
export const DOTS_IN_A_MILLIMETRE = 300 / 25.4;
/** The most that is cut off to fill a window, or else the picture is shown whole. What is not a JPEG may well be a cut-out. */
const MOST_CROPPED = { jpeg: 0.35, other: 0.06 };
const LARGEST_ICON = { width: 35, height: 35 };
// Quotes are escaped in a designer's text, so these match only our own attributes.
const [PICTURE_USE, ICON_USE] = [/ picture-(\d+)"/g, /"#icon-(\w+)"/g];

function matchesIn(text: string, pattern: RegExp): string[] {
  return [...new Set(Array.from(text.matchAll(pattern), ([, found = ""]) => found))];
}

/** Draws a game's pictures and icons by reference, so that a page holds each only once. */
export class Gallery {
  /** In the order of their numbers. */
  readonly pictures: PagePicture[] = [];
  private readonly byPath = new Map<string, PagePicture>();

  constructor(
    private readonly art: FoundArt,
    private readonly iconCredit: string,
  ) {}

  private numberOf({ path }: FoundPicture, room: CardSize): number {
    const picture = this.byPath.get(path) ?? { number: this.pictures.length, path, width: 0, height: 0 };
    for (const side of ["width", "height"] as const)
      picture[side] = Math.max(picture[side], Math.ceil(room[side] * DOTS_IN_A_MILLIMETRE));
    this.byPath.set(path, picture);
    this.pictures[picture.number] = picture;
    return picture.number;
  }

  /** Whether there is a picture or a placeholder to draw. */
  has(key: string | undefined): boolean {
    return key !== undefined && (this.art.pictures.has(key) || this.art.missing.has(key));
  }

  /** Its width over its height, if its file tells. */
  shapeOf(key: string | undefined): number | undefined {
    const { width, height } = this.art.pictures.get(key ?? "") ?? {};
    return width && height ? width / height : undefined;
  }

  /**
   * A picture in a window of about the size of `room`. One that fills its window is drawn whole and clipped, since a
   * browser would put a cropped JPEG into a PDF uncompressed.
   */
  window(key: string | undefined, room: CardSize, fit: "fill" | "whole" | "best"): Markup | false {
    if (!this.has(key)) return false;
    const found = this.art.pictures.get(key ?? "");
    if (!found) return html`<div class="window missing">${key?.split(/[\\/]/).at(-1)}</div>`;
    const shape = this.shapeOf(key);
    const ratio = (shape ?? 0) / (room.width / room.height);
    const fills =
      fit === "fill" ||
      (fit === "best" && Math.min(ratio, 1 / ratio) >= 1 - MOST_CROPPED[found.format === "jpeg" ? "jpeg" : "other"]);
    const style = `--shape:${(shape ?? room.width / room.height).toFixed(4)}`;
    return html`<div class="window"><i class="${fills ? "fills" : "whole"} picture-${this.numberOf(found, room)}" style="${style}"></i></div>`;
  }

  hasIcon(word: string | undefined): boolean {
    return word !== undefined && this.art.icons.has(word);
  }

  /** As tall as the type around it. */
  icon(word: string | undefined, name = word): Markup | undefined {
    const source = word === undefined ? undefined : this.art.icons.get(word);
    if (source?.is === "built-in")
      return html`<svg class="icon" role="img" aria-label="${name}"><use href="#icon-${source.name}"/></svg>`;
    const found = source && this.art.pictures.get(source.key);
    return (
      found && html`<i class="icon picture-${this.numberOf(found, LARGEST_ICON)}" role="img" aria-label="${name}"></i>`
    );
  }

  runs(text: string): Run[] {
    return runsOf(text, (word) => this.hasIcon(word));
  }

  /** A designer's text, with its line breaks, bold, italics and icons. */
  text(text: string): Markup {
    const parts = this.runs(text).map((run) => {
      if (run.is === "break") return html`<br>`;
      if (run.is === "icon") return this.icon(run.word, run.text);
      const slanted = run.isItalic ? html`<em>${run.text}</em>` : run.text;
      return run.isBold ? html`<strong>${slanted}</strong>` : slanted;
    });
    return html`${parts}`;
  }

  /** What must be printed with this content. */
  credits(content: readonly Markup[]): string[] {
    return content.some(({ markup }) => markup.search(ICON_USE) >= 0) ? [this.iconCredit] : [];
  }

  /** Some content, and then its credits. */
  credited(content: Markup | Markup[]): Markup {
    return html`${content}${this.credits([content].flat()).map((credit) => html`<p class="credit">${credit}</p>`)}`;
  }

  /** A whole page, with the outlines of the built-in icons that it uses, and the list of its pictures. */
  illustrated(page: string): PrintedPage {
    const symbols = matchesIn(page, ICON_USE).map(
      (name) => html`<symbol id="icon-${name}" viewBox="0 0 512 512"><path d="${ICON_SHAPES.get(name)}"/></symbol>`,
    );
    const outlines = symbols.length > 0 ? html`<svg style="display:none">${symbols}</svg>\n`.markup : "";
    return {
      html: page.replace("</body>", () => `${outlines}</body>`),
      pictures: matchesIn(page, PICTURE_USE).flatMap((number) => this.pictures[Number(number)] ?? []),
    };
  }
}
