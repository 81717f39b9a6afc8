import { range } from "d3-array";
import { load } from "../../../dsl/load.ts";
import { cachedSources, RulesError, type RuleTexts } from "../../../dsl/source.ts";
import { RANDOM } from "../../bots/registry.ts";
import { wholePercent } from "../../format/figures.ts";
import type { Lab } from "../experiments/measure.ts";
import type { Block } from "../report/blocks.ts";
import { type Gain, gainInWords, gainOf, seatsTried } from "./gains.ts";
import { collectAll, gamesFor, type Practised, type Sample } from "./sample.ts";
import { plansLike } from "./written-bot.ts";

const DECISIONS_MEASURED = 400_000;
/** In standard errors. */
const CLEAR_EDGE = 5;
const FILE = "the bot of the habits.yaml";

interface OfferedBot {
  id: string;
  text: string;
  /** The lab's, with the bot laid over them. */
  rules: RuleTexts;
}

/** Without any line that the checker refuses, as it may where the game has one name for two things. */
function loadedBot(
  { game, rules }: Pick<Lab, "game" | "rules">,
  plans: ReadonlyMap<string, string[]>,
): OfferedBot | undefined {
  if (plans.size === 0) return undefined;
  const taken = game.rules.bots.map((bot) => bot.id);
  const id = ["habits", ...taken.map((_, at) => `habits_${at + 2}`)].find((each) => !taken.includes(each))!;
  const lines = [
    "rules: |",
    `  bot ${id}:`,
    '    "The main habits of a practised player."',
    ...[...plans].flatMap(([choice, own]) => [`    at ${choice}:`, ...own.map((line) => `      ${line}`)]),
  ];
  const text = `${lines.join("\n")}\n`;
  const withBot = { ...rules, texts: { ...rules.texts, [FILE]: text }, variants: [...rules.variants, FILE] };
  const { game: checked, diagnostics } = load(cachedSources(withBot));
  if (checked) return { id, text, rules: withBot };
  const refused = diagnostics.filter(({ file }) => file === FILE).map(({ line }) => lines[line - 1]?.trim());
  const kept = [...plans]
    .map(([choice, own]) => [choice, own.filter((line) => !refused.includes(line))] as const)
    .filter(([choice, own]) => own.length > 0 && !refused.includes(`at ${choice}:`));
  const isSame = kept.flatMap(([, own]) => own).length === [...plans.values()].flat().length;
  return isSame ? undefined : loadedBot({ game, rules }, new Map(kept));
}

/**
 * One seat is taken by a random player, by the training and by the bot, with the same luck, while `others` take the rest.
 * Undefined if the training itself has too little edge there to take a share of.
 */
async function shareKept(
  lab: Lab,
  practised: Practised,
  training: number,
  bot: OfferedBot,
  others: string,
): Promise<string | undefined> {
  const { players, seed, bots, trainings } = practised.seating;
  const [learnt = ""] = bots;
  const jobs = [RANDOM.id, learnt, bot.id].flatMap((name) =>
    seatsTried(players).map((own) => {
      const seated = range(players).map((seat) => (seat === own ? name : others));
      return {
        players,
        seed,
        rules: name === bot.id ? bot.rules : lab.rules,
        bots: seated,
        trainings: seated.includes(learnt) ? { [learnt]: [trainings[learnt]![training]!] } : undefined,
        collect: { aims: own },
      };
    }),
  );
  const size = { games: gamesFor(practised, DECISIONS_MEASURED), decisions: practised.decisions };
  const aims = (await collectAll(lab, jobs, size, "Trying the habits as a bot")).flatMap((each) => each.aims);
  const count = aims.length / 3;
  const gainAt = (part: number): Gain => gainOf(range(count).map((at) => aims[part * count + at]! - aims[at]!));
  const [whole, kept] = [gainAt(1), gainAt(2)];
  if (whole.mean < CLEAR_EDGE * whole.error) return undefined;
  const share = kept.mean / whole.mean;
  const part = share > 0.99 ? "all" : share < 0.01 ? "none" : `about ${wholePercent(share)}`;
  const edge = gainInWords(lab.game, whole);
  return `Among ${others === learnt ? "practised" : "random"} players it keeps ${part} of a practised one's edge, which is ${edge}.`;
}

async function strengthInWords(lab: Lab, practised: Practised, training: number, bot: OfferedBot): Promise<string> {
  const { players, bots } = practised.seating;
  const shares: (string | undefined)[] = [];
  for (const others of players > 1 ? [...bots, RANDOM.id] : [RANDOM.id])
    shares.push(await shareKept(lab, practised, training, bot, others));
  const measured = shares.filter((share) => share !== undefined);
  const kept =
    measured.join(" ") || "A practised player's edge over a random one is too slight to say how much of it is kept.";
  return `The main habits can be written as a bot, \`${bot.id}\`. ${kept}`;
}

/** A bot to paste, and how strong it is. It copies one training, since a blend of several might play like none of them. */
export async function offeredBot(lab: Lab, practised: Practised, sample: Sample): Promise<Block[]> {
  const [training = 0] = sample.skilled;
  const bot = loadedBot(lab, plansLike(sample, training));
  if (!bot) return [];
  try {
    return [
      { is: "sentence", text: await strengthInWords(lab, practised, training, bot) },
      { is: "code", title: "The habits as a bot, to paste into a variant", text: bot.text, isDetail: true },
    ];
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    const text = `No bot is offered, since a game went wrong with these habits: ${error.diagnostics[0]?.message}.`;
    return [{ is: "sentence", text }];
  }
}
