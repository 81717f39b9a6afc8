import { greatest, max, range, sum } from "d3-array";
import { sidesOf } from "../../../dsl/model.ts";
import { inWords, spaced } from "../../../dsl/source.ts";
import { amount, percent, wholePercent } from "../../format/figures.ts";
import { endingsOf, outcomeColoursOf } from "../../simulation/figures/colours.ts";
import { type Figures, figuresOfTable } from "../../simulation/figures/figures.ts";
import { learningNotes } from "../../simulation/figures/learning.ts";
import { sideInWords } from "../../simulation/figures/wording.ts";
import { memberInWords, memberLabel } from "../../simulation/panel/members.ts";
import { estimateOf, type Share, shareOf } from "../../simulation/statistics/intervals.ts";
import { disagree, SHARES_APART } from "../../simulation/statistics/spread.ts";
import type { Block } from "../report/blocks.ts";
import type { Remark } from "../report/section.ts";
import type { PanelTable } from "./across-panel.ts";
import type { AuditSection } from "./checks.ts";
import type { AuditContext } from "./findings.ts";

export function figuresAt({ game, seating, scan }: AuditContext): Figures {
  return figuresOfTable(game.program(seating.players), scan);
}

interface Row {
  label: string;
  /** For a sentence. */
  name: string;
  colour?: string;
  /** By table. */
  shares: Share[];
}

/** A game of sides goes by those, and by the outcomes that are no side's. Any other goes by seats. */
function rowsOf(tables: readonly PanelTable[], figures: readonly Figures[]): { winners: Row[]; rest: Row[] } {
  const { game, seating } = tables[0]!.context;
  const { outcomes } = game.rules;
  const sides = sidesOf(game.rules).length > 1 ? sidesOf(game.rules) : [];
  const colours = outcomeColoursOf(endingsOf(game.rules));
  const ofSides = sides.map(({ id, outcomes: own }) => ({
    label: spaced(
      sideInWords(
        id,
        own.map((at) => outcomes[at]!.id),
      ),
    ),
    name: `\`${id}\``,
    colour: colours[outcomes[own[0]!]!.id],
    shares: figures.map((each) => each.sides?.[id] ?? each.outcomes[id]!),
  }));
  const shared = tables.map(({ context: { scan } }) =>
    shareOf(scan.endings.filter(({ winners }) => winners & (winners - 1)).length, scan.endings.length),
  );
  const hasTies = shared.some(({ count }) => count > 0);
  const ofSeats = range(seating.players).map((seat) => ({
    label: `player ${seat + 1}`,
    name: `player ${seat + 1}${hasTies ? ", alone or not" : ""}`,
    shares: figures.map(({ seats }) => seats[seat]!),
  }));
  const rest = outcomes
    .filter((_, at) => outcomes.length > 1 && !sides.some((side) => side.outcomes.includes(at)))
    .map(({ id }) => ({
      label: `ends in ${spaced(id)}`,
      name: `\`${id}\``,
      shares: figures.map((each) => each.outcomes[id]!),
    }));
  if (sides.length > 0) return { winners: ofSides, rest };
  // Without this row, the seats' shares would add up to more than the whole for no plain reason.
  const ties = hasTies ? [{ label: "the win is shared", name: "", shares: shared }] : [];
  return { winners: ofSeats, rest: [...ties, ...rest] };
}

function summaryOf(tables: readonly PanelTable[], winners: readonly Row[]): Remark | undefined {
  if (tables.length < 2) return undefined;
  const gapIn = ({ shares }: Row): number => max(shares, (a) => max(shares, (b) => a.low - b.high))!;
  const disputed = winners.filter(({ shares }) => disagree(shares.map(estimateOf)));
  const rangeOf = ({ shares }: Row): number => max(shares, (a) => max(shares, (b) => a.share - b.share))!;
  const row = greatest(disputed, gapIn) ?? greatest(winners, rangeOf)!;
  const otherwise =
    rangeOf(row) < SHARES_APART
      ? "Who wins is much the same, whichever bots play."
      : "Who wins may depend on how people play, though these games cannot be sure of it.";
  const each = tables.map(({ member }, at) => `${wholePercent(row.shares[at]!.share)} with ${memberInWords(member)}`);
  return {
    message: disputed.length > 0 ? "Who wins depends on how people play." : otherwise,
    evidence: `Games won by ${row.name}: ${inWords(each, "and")}.`,
  };
}

/** The odds with each member of the panel, side by side. */
export function whoWins(all: readonly PanelTable[]): AuditSection[] {
  const tables = all.filter(({ context }) => context.scan.endings.length > 0);
  if (tables.length === 0) return [];
  const figures = tables.map(({ context }) => figuresAt(context));
  const { winners, rest } = rowsOf(tables, figures);
  const learnt = figures.findIndex(({ learning }) => learning);
  const lengths = tables.map(
    ({ context: { scan } }) => sum(scan.endings, (ending) => ending.decisions) / scan.endings.length,
  );
  const metrics = Object.keys(figures[0]!.metrics).map((id) => [
    spaced(id),
    ...figures.map((each) => amount(each.metrics[id]!.mean)),
  ]);
  const heading = ["", ...tables.map(({ member }) => memberLabel(member))];
  const blocks: Block[] = [
    {
      is: "table",
      title: "Share of games, by the bots in every seat",
      heading,
      rows: [...winners, ...rest].map(({ label, shares }) => [label, ...shares.map(({ share }) => percent(share))]),
    },
    ...learningNotes(figures[learnt]?.learning).map((text): Block => ({ is: "sentence", text })),
    ...(learnt < 0
      ? []
      : [
          {
            is: "ranking",
            title: "Games won with learnt bots",
            unit: "share",
            rows: winners.map(({ label, colour, shares }) => ({
              label,
              colour,
              estimate: estimateOf(shares[learnt]!),
            })),
            isDetail: true,
          } satisfies Block,
        ]),
    {
      is: "table",
      title: "An average game",
      heading,
      rows: [
        ...metrics,
        ["decisions", ...lengths.map(amount)],
        ["games played", ...figures.map(({ games }) => games.toLocaleString("en-US"))],
      ],
      isDetail: true,
    },
  ];
  return [{ id: "wins", title: "Who wins", summary: summaryOf(tables, winners), blocks }];
}
