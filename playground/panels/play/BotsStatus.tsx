import type { JSX } from "preact";
import { botPhrasesIn, type Frame, PERSON } from "../../../workshop/table.ts";
import { reasonFor } from "../../workers/serve.ts";
import { language } from "../../workspace/state.ts";
import { isWaitingForBots } from "./state.ts";
import { tableTrainer } from "./training.ts";

/** Which bots play just now, and how far those that are to take over have got. It has a line of its own, so nothing moves as it changes. */
export function BotsStatus({ frame: { seats } }: { frame: Frame }): JSX.Element | null {
  const bots = seats.filter(({ player }) => player !== PERSON);
  if (!bots.some(({ learns }) => learns)) return null;
  const phrases = botPhrasesIn(language.value);
  const unready = bots.filter(({ player, playing }) => player !== playing).map(({ player }) => player);
  const [result, progress] = [tableTrainer.value?.result.value, tableTrainer.value?.progress.value];
  const text =
    unready.length === 0
      ? phrases.playing(bots.map(({ player }) => player))
      : result?.error
        ? phrases.failed(unready, reasonFor(result.error))
        : phrases[isWaitingForBots.value ? "awaited" : "standingIn"](unready);
  return (
    <p class="play-bots hstack muted">
      <span class="truncate" role="status" aria-label={phrases.bots} title={text}>
        {text}
      </span>
      {progress && <progress aria-label={phrases.bots} value={progress.done} />}
    </p>
  );
}
