import type { JSX } from "preact";
import type { IconSource } from "../../dsl/model.ts";
import { type Run, runsOf } from "../../workshop/art.ts";
import type { Label } from "../../workshop/table.ts";
import { classes } from "../ui/classes.ts";
import { iconShape, useArt, usePicture } from "./art.ts";
import { glyph } from "./paint.ts";

/** A designer's picture, or the placeholder for one. It is only ever an `img`, in which no SVG can act. */
export function Picture({ name, class: sort }: { name: string; class: string }): JSX.Element | null {
  const picture = usePicture(name);
  if (!picture) return null;
  if (picture.is === "found" && picture.address)
    return <img key={picture.address} class={sort} src={picture.address} alt="" draggable={false} />;
  return <span class={classes(sort, picture.is === "missing" && "is-placeholder")} />;
}

function Icon({ icon }: { icon: IconSource }): JSX.Element {
  if (icon.is === "picture") return <Picture name={icon.key} class="table-icon" />;
  return (
    <svg class="table-icon" viewBox="0 0 512 512" aria-hidden="true" data-icon={icon.name}>
      <path d={iconShape(icon.name)} />
    </svg>
  );
}

/** What stands for a thing where there is little room: its icon, or else its picture, or else its symbol. */
export function useSign({ icon: word, picture: key, symbol }: Omit<Label, "text">): JSX.Element | string | undefined {
  const art = useArt();
  const icon = word === undefined ? undefined : art.icon(word);
  if (icon) return <Icon icon={icon} />;
  if (key !== undefined && art.picture(key)?.is === "found")
    return <Picture name={key} class="table-icon is-picture" />;
  return symbol === undefined ? undefined : glyph(symbol);
}

function RunView({ run }: { run: Run }): JSX.Element {
  const art = useArt();
  if (run.is === "break") return <br />;
  if (run.is === "text")
    return <span class={classes(run.isBold && "is-bold", run.isItalic && "is-italic")}>{run.text}</span>;
  const icon = art.icon(run.word);
  return <span title={run.text}>{icon && <Icon icon={icon} />}</span>;
}

/** A card's text, with its icons, emphasis and line breaks. */
export function RichText({ text }: { text: string }): JSX.Element {
  const art = useArt();
  return (
    <>
      {runsOf(text, (word) => art.icon(word) !== undefined).map((run, at) => (
        <RunView key={at} run={run} />
      ))}
    </>
  );
}
