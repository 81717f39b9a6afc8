import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Face, FaceLine } from "../../workshop/table.ts";
import { classes } from "../ui/classes.ts";
import { usePicture } from "./art.ts";
import { Picture, RichText, useSign } from "./Signs.tsx";

/** In pixels. Text that does not fit at this size is cut short, and read on the magnified card. */
const SMALLEST_WRITING = 10;
/** Text that is larger than this also shrinks so as to leave most of the card to the art. */
const EASY_WRITING = 12;
const TEXT_SHARE = 0.42;
const STEP = 0.92;

function joined({ heading, values }: FaceLine): string {
  return values.map(({ text }) => text).join(", ") || heading.text;
}

function Stat({ line }: { line: FaceLine }): JSX.Element {
  const sign = useSign(line.heading);
  return (
    <span class="table-stat" title={line.heading.text}>
      {line.values.length > 0 && (sign ? <i>{sign}</i> : <small>{line.heading.text}</small>)}
      <b>
        <RichText text={joined(line)} />
      </b>
    </span>
  );
}

function shrinkToFit(box: HTMLElement): void {
  const overflows = (): boolean => box.scrollHeight > box.clientHeight + 1;
  box.style.fontSize = "";
  let size = Number.parseFloat(getComputedStyle(box).fontSize);
  const isGreedy = (): boolean => box.scrollHeight > TEXT_SHARE * (box.parentElement?.clientHeight ?? 0);
  while ((size > EASY_WRITING && isGreedy()) || (size > SMALLEST_WRITING && overflows())) {
    size = Math.max(SMALLEST_WRITING, size * STEP);
    box.style.fontSize = `${size}px`;
  }
  box.toggleAttribute("data-cut", overflows());
}

/** The inside of a card that has art, or places for its columns. Its text shrinks to fit. */
export function FullFace({ face }: { face: Face }): JSX.Element {
  const { text, about, lines, picture } = face;
  const [art, sign] = [usePicture(picture), useSign({ ...face, picture: undefined })];
  const [title, body] = [useRef<HTMLSpanElement>(null), useRef<HTMLSpanElement>(null)];
  const at = (place: FaceLine["place"]): FaceLine[] => lines.filter((line) => line.place === place);
  const paragraphs = [...(about ? [about] : []), ...at("text").map(joined)];
  useLayoutEffect(() => {
    const box = body.current;
    if (!box || !title.current) return undefined;
    // The card's size follows the cloth's, which is settled after this, and the art may come later still.
    const observer = new ResizeObserver(() => shrinkToFit(box));
    observer.observe(title.current);
    return () => observer.disconnect();
  }, [JSON.stringify(face), art?.is]);
  return (
    <>
      <span class="table-heading" ref={title}>
        {at("cost").map((line) => (
          <b key={line.column} class="table-cost" title={line.heading.text}>
            <RichText text={joined(line)} />
          </b>
        ))}
        <span class="table-title" dir="auto">
          <span>
            <RichText text={text} />
          </span>
        </span>
      </span>
      {art && picture !== undefined ? (
        <span class="table-art">
          <Picture name={picture} class="table-art-picture" />
        </span>
      ) : (
        <span class={classes("table-picture", !sign && "is-initial")}>
          <i>{sign ?? Array.from(text)[0]}</i>
        </span>
      )}
      {at("type").length > 0 && (
        <span class="table-type" dir="auto">
          <RichText text={at("type").map(joined).join(" · ")} />
        </span>
      )}
      <span class="table-text" ref={body}>
        {paragraphs.map((paragraph, index) => (
          <span key={index} dir="auto">
            <RichText text={paragraph} />
          </span>
        ))}
        {at(undefined).map((line) => (
          <span key={line.column} dir="auto">
            {line.values.length > 0 && <small>{line.heading.text} </small>}
            <RichText text={joined(line)} />
          </span>
        ))}
        {at("flavour").map((line) => (
          <span key={line.column} class="table-flavour" dir="auto">
            <RichText text={joined(line)} />
          </span>
        ))}
      </span>
      {at("stats").length > 0 && (
        <span class="table-stats">
          {at("stats").map((line) => (
            <Stat key={line.column} line={line} />
          ))}
        </span>
      )}
    </>
  );
}
