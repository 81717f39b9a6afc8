import type { HTMLAttributes, JSX } from "preact";
import type { Counter, Die, Heap, Label, Token } from "../../workshop/table.ts";
import { classes } from "../ui/classes.ts";
import { usePicture } from "./art.ts";
import { useTable } from "./context.ts";
import { Hit, offerClass } from "./Hit.tsx";
import { glyph, paint } from "./paint.ts";
import { Picture, useSign } from "./Signs.tsx";

/** More cubes of one sort than this are shown as one and a number. */
const MOST_CUBES = 4;
const MOST_CHIPS = 6;
/** The places of the pips, reading a three by three square from 1. */
const PIPS = [[5], [3, 7], [3, 5, 7], [1, 3, 7, 9], [1, 3, 5, 7, 9], [1, 3, 4, 6, 7, 9]];
const MEEPLE =
  "M12 1.5c2.3 0 3.7 1.7 3.7 3.8 0 .6-.1 1.1-.3 1.6 3.3 1 7.1 2.6 7.1 4.5 0 1.7-2.6 2-5 1.9 1.3 2.7 4 6.1 4 8.2 0 .7-.5 1-1.2 1h-4.6c-1.4 0-2.5-4-3.7-4s-2.3 4-3.7 4H3.7c-.7 0-1.2-.3-1.2-1 0-2.1 2.7-5.5 4-8.2-2.4.1-5-.2-5-1.9 0-1.9 3.8-3.5 7.1-4.5-.2-.5-.3-1-.3-1.6 0-2.1 1.4-3.8 3.7-3.8z";

function asImage({ colour, text }: Label): HTMLAttributes<HTMLSpanElement> {
  return { style: paint(colour), role: "img", "aria-label": text };
}

export function Tag({ label }: { label: Label }): JSX.Element {
  const sign = useSign(label);
  return (
    <span
      class={classes("table-tag", label.colour && "is-tinted", sign !== undefined && "has-symbol")}
      {...asImage(label)}
    >
      {sign && <i aria-hidden="true">{sign}</i>}
      <span>{label.text}</span>
    </span>
  );
}

/** A screen reader passes over one that `isDecorative`, whose name is written beside it. */
export function Pawn({ label, isDecorative }: { label: Label; isDecorative?: true }): JSX.Element {
  return (
    <span class="table-pawn" {...asImage(label)} title={label.text} aria-hidden={isDecorative}>
      {useSign(label) ?? glyph(Array.from(label.text).slice(0, 2).join(""))}
    </span>
  );
}

export function TokenView({ token }: { token: Token }): JSX.Element {
  const [sign, picture] = [useSign(token), usePicture(token.picture)];
  if (token.shape === "tag") return <Tag label={token} />;
  if (token.shape === "pawn") return <Pawn label={token} />;
  if (token.picture !== undefined && picture?.is === "found")
    return (
      <span {...asImage(token)} title={token.text}>
        <Picture name={token.picture} class={`table-piece is-${token.shape}`} />
      </span>
    );
  return (
    <span class={`table-${token.shape}`} {...asImage(token)} title={token.text}>
      {token.shape === "meeple" && (
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <path d={MEEPLE} />
        </svg>
      )}
      <i>{sign ?? glyph(token.text.charAt(0).toUpperCase())}</i>
    </span>
  );
}

export function CounterView({ counter: { value, asChips } }: { counter: Counter }): JSX.Element {
  return (
    <span class="table-counter">
      {asChips && (
        <span class="table-chips" aria-hidden="true">
          {Array.from({ length: Math.max(0, Math.min(value, MOST_CHIPS)) }, (_, chip) => (
            <i key={chip} />
          ))}
        </span>
      )}
      <b key={value}>{value}</b>
    </span>
  );
}

export function DieView({ die: { value } }: { die: Die }): JSX.Element {
  const pips = PIPS[(value ?? 0) - 1];
  return (
    <span
      key={value}
      class={classes("table-die", value === undefined && "is-blank")}
      role="img"
      aria-label={String(value ?? "?")}
    >
      {pips ? (
        pips.map((pip) => <i key={pip} style={{ gridArea: `${Math.ceil(pip / 3)} / ${((pip - 1) % 3) + 1}` }} />)
      ) : (
        <b>{value ?? "?"}</b>
      )}
    </span>
  );
}

export function HeapView({ heap: { parts, total, isAtGoal } }: { heap: Heap }): JSX.Element {
  const { words } = useTable();
  return (
    <span class="table-heap">
      {parts.map(({ cube, count }) => {
        const isCounted = count > MOST_CUBES || count < 0;
        return (
          <span key={cube.text} class={classes("table-cubes", offerClass(cube))}>
            <span role="img" aria-label={`${cube.text}: ${count}`}>
              {Array.from({ length: isCounted ? 1 : count }, (_, at) => (
                <TokenView key={at} token={cube} />
              ))}
              {isCounted && <b>×{count}</b>}
            </span>
            <Hit thing={cube} name={cube.text} />
          </span>
        );
      })}
      {total !== undefined && parts.length > 0 && (
        <b key={total} class={classes("table-total", isAtGoal && "is-at-goal")} title={words.total}>
          <span class="visually-hidden">{words.total} </span>
          {total}
          {isAtGoal && "✓"}
        </b>
      )}
    </span>
  );
}
