import { greatest, median } from "d3-array";
import type { Program } from "../../../interpreter/runtime.ts";
import { rulePlace } from "../../../interpreter/view.ts";
import { AMOUNT, PERCENT, wholePercent } from "../../format/figures.ts";
import type { Estimate } from "../../simulation/statistics/intervals.ts";
import type { Block, Unit } from "../report/blocks.ts";
import { scalesOf, tellingScale } from "./columns.ts";
import type { Experiments } from "./experiments.ts";
import { FEWEST_PEERS, type Flaw, SIZES } from "./flaws.ts";
import type { Group, Item } from "./groups.ts";
import { heightAbove, lineThrough, placed } from "./line.ts";
import type { Worth } from "./worths.ts";

const MOST_NAMED = 8;
const MOST_OFF_THE_LINE = 3;

export function named(items: readonly Pick<Item, "label">[], most = MOST_NAMED): string {
  const labels = [...new Set(items.map(({ label }) => label))];
  const shown = labels.length > most ? [...labels.slice(0, most - 1), `${labels.length - most + 1} more`] : labels;
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}` : shown.join("");
}

function estimateIn({ value, low, high }: Worth): Estimate {
  return { value, low, high };
}

function plain(label: string): string {
  return label.replaceAll("`", "");
}

function titleOf({ is, where }: Group): string {
  const titles = {
    taken: `What a player loses without each card at \`${where}\``,
    held: `What a player loses by holding each card back at \`${where}\``,
    dealt: `What it is worth to be dealt each card from \`${where}\`, against an average one`,
    ability: `What each \`${where}\` loses without each of its abilities`,
    option: "What a player loses without each other option",
  };
  return titles[is];
}

/** Puts the experiments into a designer's words. */
export class Wording {
  private readonly unit: Unit;

  constructor(
    private readonly program: Program,
    private readonly experiments: Experiments,
  ) {
    this.unit = program.game.aim ? "amount" : "points";
  }

  /** The figure by which an item is ranked. */
  worthIn(group: Group, item: Item): Worth | undefined {
    const { deal, adapt, forbid } = this.experiments.of(item);
    return group.is === "dealt" ? deal : (adapt ?? forbid);
  }

  flaw(group: Group, { is, item, worth, above, cost }: Flaw): { message: string; evidence: string } {
    const { adapt, forbid } = this.experiments.of(item);
    const peers = group.cost ? `for a card whose \`${group.cost.name}\` is ${cost}` : "for the others";
    const one = `${group.is === "dealt" ? "Being dealt it" : "Taking one"} is worth ${this.figure(worth)}, where ${this.change(worth.value - above)} is usual ${peers}.`;
    if (is === "useless")
      return {
        message: `${item.label} is not worth ${group.is === "dealt" ? "playing" : "taking"}: practised players do as well without it.`,
        evidence: `They choose it ${wholePercent(item.chosen!.rate)} of the times that they can, and being allowed to is worth ${this.figure(forbid!)}. ${one}`,
      };
    const message = `${item.label} is too strong${group.cost ? ` for its \`${group.cost.name}\`` : ""}`;
    return group.is === "dealt"
      ? { message: `${message}: whoever is dealt it is far ahead.`, evidence: one }
      : {
          message: `${message}: a player who goes without it falls far behind.`,
          evidence: `${one} Being allowed it is worth ${this.figure(adapt!)}, against a player who has practised without it.`,
        };
  }

  /** The item that is worth most, in the first group where that is surely something. */
  summary([group, ...later]: readonly Group[]): { message: string; evidence: string } | undefined {
    if (!group) return undefined;
    const item = greatest(group.items, (each) => this.worthIn(group, each)?.value ?? -Infinity);
    const worth = item && this.worthIn(group, item);
    if (!worth || worth.low < SIZES.nothing * this.experiments.deviation) return this.summary(later);
    const best = {
      taken: "card that players would miss most",
      held: "card that players would miss most",
      dealt: `best card to be dealt from \`${group.where}\``,
      ability: "ability that players would miss most",
      option: "option that players would miss most",
    };
    return {
      message: `The ${best[group.is]} is ${item.label}.`,
      evidence: `${group.is === "dealt" ? "Against an average card, it" : "Being allowed it"} is worth ${this.figure(worth)}.`,
    };
  }

  /** The terminal has the first group's ranking, and a sentence for each of the others. */
  blocks(groups: readonly Group[]): Block[] {
    const measured = groups.filter((group) => group.items.some((item) => this.worthIn(group, item)));
    const blocks = measured.flatMap((group, at) => [...this.ranking(group, at > 0), ...this.plot(group, at > 0)]);
    const text = `Each figure is for one player, in the games in which the thing could matter to them, and in ${this.unit === "points" ? "points of winning" : "units of the aim"}. The same games were played with it and without it. Something that has a good stand-in is worth little.`;
    return blocks.length > 0 ? [...blocks, { is: "sentence", text, isDetail: true }] : [];
  }

  private change(value: number): string {
    const digits = this.unit === "points" ? 3 : 2;
    return (this.unit === "points" ? PERCENT : AMOUNT).change(Number(value.toFixed(digits)));
  }

  private figure({ value, low, high }: Worth): string {
    return `${this.change(value)} ${this.unit === "points" ? "points of winning" : "of the aim"} (${this.change(low)} to ${this.change(high)})`;
  }

  private ranking(group: Group, isDetail: boolean): Block[] {
    const ranked = group.items
      .flatMap((item) => {
        const worth = this.worthIn(group, item);
        return worth ? [{ item, worth }] : [];
      })
      .sort((a, b) => b.worth.value - a.worth.value);
    const rows = ranked.map(({ item, worth }) => ({
      label: plain(item.label),
      estimate: estimateIn(worth),
      place: rulePlace(item.span),
      ...(group.is !== "dealt" && {
        note: `taken ${wholePercent(item.chosen!.rate)} of the times offered${this.experiments.of(item).adapt ? "; retrained" : ""}`,
      }),
    }));
    const table: Block = { is: "ranking", title: titleOf(group), unit: this.unit, rows, isDetail };
    const best = greatest(ranked, ({ worth }) => worth.value)!;
    if (!isDetail || best.worth.low < SIZES.nothing * this.experiments.deviation) return [table];
    const among = {
      taken: `cards at \`${group.where}\``,
      held: `cards at \`${group.where}\``,
      dealt: `cards dealt from \`${group.where}\``,
      ability: "abilities",
      option: "other options",
    }[group.is];
    const text = `Of the ${among}, ${best.item.label} is worth most: ${this.figure(best.worth)}.`;
    return [...(rows.length > 1 ? [{ is: "sentence" as const, text, place: rulePlace(best.item.span) }] : []), table];
  }

  private plot(group: Group, isDetail: boolean): Block[] {
    const { program, experiments, unit } = this;
    const cards = placed(group, experiments);
    if (cards.length < FEWEST_PEERS) return [];
    const known = cards.map(({ item, worth }) => ({ member: item.member!, worth: worth.value }));
    const scale = group.cost ?? tellingScale(scalesOf(program, group.kind!), known);
    const title =
      group.is === "dealt"
        ? `Being dealt each card from \`${group.where}\``
        : `Taking one of each card at \`${group.where}\``;
    const rows = cards.map(({ item, worth }) => ({ label: plain(item.label), estimate: estimateIn(worth) }));
    const ranking: Block[] =
      group.is === "dealt"
        ? []
        : [
            {
              is: "ranking",
              title: `${title}, at the first chance`,
              unit,
              rows: rows.toSorted((a, b) => b.estimate.value - a.estimate.value),
              isDetail: true,
            },
          ];
    if (!scale) return ranking;
    const points = rows.map((row, at) => ({ ...row, x: scale.of(cards[at]!.item.member!) }));
    const trend = lineThrough(
      points.map(({ x, estimate }) => ({ x, y: estimate.value })),
      group.cost ? 0 : -Infinity,
    );
    const middle = median(cards, ({ worth }) => worth.value)!;
    // Chances of winning level off, so the worst card of a rank may lie above a straight line without being any good.
    const off = (side: number): Item[] =>
      cards
        .map(({ item, worth }, at) => ({ item, worth, by: side * heightAbove(trend, points[at]!.x, worth.value) }))
        .filter(
          ({ by, worth }) => by >= Math.max(SIZES.something * experiments.deviation, 1.5 * (worth.high - worth.value)),
        )
        .filter(({ worth }) => group.cost !== undefined || side * (worth.value - middle) > 0)
        .sort((a, b) => b.by - a.by)
        .map(({ item }) => item);
    const sides = [[off(1), "more"] as const, [off(-1), "less"] as const]
      .filter(([items]) => items.length > 0)
      .map(
        ([items, side]) =>
          `${named(items, MOST_OFF_THE_LINE + 1)} ${items.length > 1 ? "are" : "is"} worth much ${side} than ${items.length > 1 ? "their" : "its"} \`${scale.name}\` suggests`,
      );
    const when = group.is === "dealt" ? "When dealt" : "When taken at the first chance";
    const text = `${when}, ${sides.join(", and ") || `no card is seen to be worth much more or less than its \`${scale.name}\` suggests`}.`;
    return [
      { is: "sentence", text, isDetail: isDetail && sides.length === 0 },
      { is: "scatter", title: `${title}, against its \`${scale.name}\``, across: scale.name, unit, points, trend },
      ...ranking,
    ];
  }
}
