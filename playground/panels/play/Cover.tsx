import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Frame, HandOverReason } from "../../../workshop/table.ts";
import { glyph, paint } from "../../table/paint.ts";
import { language } from "../../workspace/state.ts";
import { playPhrasesIn } from "./phrases.ts";
import { send } from "./state.ts";

/** A double click, or a key held down, must not lift the cover in front of the last holder. */
const SETTLING_MS = 400;

/** Stands in place of the table and the log, not over them: while it is up, the page holds nobody's view. */
export function Cover({ frame, seat, visit }: { frame: Frame; seat: number; visit: HandOverReason }): JSX.Element {
  const phrases = playPhrasesIn(language.value);
  const { text = "", colour, symbol } = frame.seats[seat]?.label ?? {};
  const [isSettled, setSettled] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(true), SETTLING_MS);
    return () => clearTimeout(timer);
  }, []);
  useEffect(() => {
    if (isSettled && document.activeElement === document.body) button.current?.focus();
  }, [isSettled]);
  return (
    <section class="play-cover" aria-label={phrases.cover} lang={language.value}>
      <div class="play-cover-card" role="status">
        <span class="play-cover-pawn" style={paint(colour)} aria-hidden="true">
          {symbol ? glyph(symbol) : seat + 1}
        </span>
        <h2>{phrases.passTo(text)}</h2>
        <p class="muted">{phrases.visits[visit]}</p>
        <button
          ref={button}
          type="button"
          class="button primary"
          disabled={!isSettled}
          onKeyDown={(event) => event.repeat && event.preventDefault()}
          onClick={() => {
            setSettled(false);
            send({ is: "go on", from: "hand over" });
          }}
        >
          {phrases.lift(text)}
        </button>
      </div>
    </section>
  );
}
