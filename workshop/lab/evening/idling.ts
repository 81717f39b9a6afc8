import { maxIndex, sum } from "d3-array";
import { clockOf } from "../../../dsl/model.ts";
import { counted } from "../../../dsl/source.ts";
import { rulePlace } from "../../../interpreter/view.ts";
import { percent, wholePercent } from "../../format/figures.ts";
import { type GamePace, lifeOf, type Pace } from "../../simulation/collectors/pace.ts";
import type { Block } from "../report/blocks.ts";
import { gameToWatch, type SectionContext, WEIGHT } from "../report/section.ts";
import { percentile } from "./lengths.ts";
import type { Measured, Sample } from "./sample.ts";

/** A spell out is long if it is this part of the game, and this many decisions. It is a flaw in more than `share` of games. */
const LONG = { part: 0.5, beats: 20, share: 0.25 };

function isLongOut({ longestOut, beats }: GamePace): boolean {
  return longestOut >= Math.max(LONG.beats, LONG.part * beats);
}

/** Time spent out of the game, and waiting in it. */
export function idling(context: SectionContext, sample: Sample<GamePace>, z: number): Measured {
  const { games } = sample;
  const { seating } = context.practised;
  if (seating.players === 1) return { findings: [], unjudged: [], blocks: [] };
  const waits = games.map(({ longestWait }) => longestWait);
  const waiting: Block = {
    is: "sentence",
    text: `The longest wait for a turn is usually ${counted(percentile(waits, 0.5), "decision")} by others, and at most ${percentile(waits, 0.95)} in 19 games of 20.`,
  };
  const withOut = games.filter(({ playersOut }) => playersOut > 0);
  if (withOut.length === 0)
    return { findings: [], unjudged: [], blocks: [{ ...waiting, text: `Nobody sits out. ${waiting.text}` }] };
  const life = lifeOf(context.game.rules);
  const place = life && rulePlace(life.span);
  const players = sum(withOut, ({ playersOut }) => playersOut);
  const spell = Math.round(sum(withOut, ({ beatsOut }) => beatsOut) / players);
  const part = sum(withOut, ({ beatsOut, beats }) => beatsOut / beats) / players;
  const units = sum(withOut, ({ unitsOut }) => unitsOut) / players;
  const time = units > 0 ? `${units.toFixed(1)} ${clockOf(context.game.rules)!.unit}s` : counted(spell, "decision");
  const text = `Someone ${life ? "is out" : "has no more decisions, well"} before the end in ${wholePercent(withOut.length / games.length)} of games. They sit out ${time} on average, or ${wholePercent(part)} of their game.`;
  const blocks: Block[] = [{ is: "sentence", text, place }, waiting];
  if (!sample.isSurelyOver(LONG.share, isLongOut, z)) return { findings: [], unjudged: [], blocks };
  const [figure, long] = [sample.rate(isLongOut), games.filter(isLongOut)];
  const usual = percentile(
    long.map(({ longestOut }) => longestOut),
    0.5,
  );
  const finding = {
    check: "out" as const,
    subject: "sitting-out",
    message: `In ${wholePercent(figure.share)} of games, someone sits out at least half of the game.`,
    evidence: `${percent(figure.share)} of ${counted(figure.of, "game")} between practised players. That player usually watches ${counted(usual, "decision")}.`,
    figure,
    weight: WEIGHT.blemish + (WEIGHT.hurts - WEIGHT.blemish) * figure.share,
    place,
    record: gameToWatch(context, seating, long.find(({ longestOut }) => longestOut === usual)!.index),
  };
  return { findings: [finding], unjudged: [], blocks };
}

/** Decisions with a single option, and where most of them are. */
export function forcedDecisions({ game }: SectionContext, { asked, forced }: Pace): Block {
  if (sum(asked) === 0) return { is: "sentence", text: "Nobody ever has a decision to make." };
  if (sum(forced) === 0) return { is: "sentence", text: "Every decision has at least two options." };
  const most = maxIndex(forced);
  const { id, span } = game.rules.choices[most]!;
  return {
    is: "sentence",
    text: `${wholePercent(sum(forced) / sum(asked))} of decisions are no real choice, having only one option. That happens most at \`${id}\`, ${wholePercent(forced[most]! / asked[most]!)} of the times that it is asked.`,
    place: rulePlace(span),
  };
}
