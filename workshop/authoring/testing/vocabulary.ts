import { type CheckedGame, inLanguage, type Scenario } from "../../../dsl/model.ts";
import { type Diagnostic, diagnostic, type RuleTexts, suggestion } from "../../../dsl/source.ts";
import { type Phrases, phrasesIn } from "../../../interpreter/view.ts";

/** A letter that no game uses, to stand for whatever fills a hole. */
const HOLE = "\u{1E900}".toLowerCase();

function wordsIn(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** Each of a log's own sentences, in every form that it takes. A new one cannot be left out, or this would not compile. */
function logPhrases(): string[] {
  const say = phrasesIn("en");
  const forms: Record<keyof Phrases, string | string[]> = {
    yes: say.yes,
    no: say.no,
    none: say.none,
    nobody: say.nobody,
    player: say.player(1),
    list: say.list(["", ""]),
    cards: [say.cards(1), say.cards(2)],
    aCard: say.aCard,
    blindCard: say.blindCard(1),
    owned: say.owned("", ""),
    sharedPlace: say.sharedPlace(""),
    which: say.which(""),
    choosesWord: say.choosesWord("", "", true),
    choosesValue: say.choosesValue("", "", true),
    isChoosing: say.isChoosing(""),
    mayChoose: say.mayChoose("", ""),
    shown: say.shown("", " "),
    marked: say.marked("", "", ""),
    startsWith: say.startsWith("", ""),
    leaves: say.leaves("", ""),
    goes: say.goes("", "", " "),
    goesBack: say.goesBack("", ""),
    shuffled: say.shuffled(""),
    gameOver: say.gameOver(""),
    win: [say.win("", 0), say.win("", 2)],
  };
  return Object.values(forms).flat();
}

function ownTexts({ messages, kinds, variables, zones, outcomes, choices }: CheckedGame): string[] {
  const words = choices.flatMap((choice) => choice.words);
  const named = [...kinds.flatMap(({ members }) => members), ...variables, ...zones, ...outcomes, ...words];
  return [
    ...messages.map(({ texts }) =>
      (inLanguage(texts, "en") ?? []).map((piece) => (typeof piece === "number" ? HOLE : piece)).join(""),
    ),
    ...named.map(({ name }) => inLanguage(name, "en") ?? ""),
    ...words.map(({ verb = "" }) => verb),
    ...choices.map(({ noun }) => noun),
  ];
}

/** A variant may have taken a text away, and a scenario may be there to show it. So under one, any word of any file counts. */
function textsBeneath({ texts, variants, set }: RuleTexts): string[] {
  if (variants.length + set.length === 0) return [];
  return Object.values(texts).map((text) => text.replace(/\bnot\s+told\s+"(?:\\.|[^"\\])*"/g, ""));
}

/** Every word that a scenario's log could have, and some that it could not: so it may miss a slip, and never invents one. */
export class Vocabulary {
  private readonly words: Set<string>;
  /** For a word that is partly a hole, as in `{place}th`. */
  private readonly patterns: RegExp[];

  constructor(game: CheckedGame, rules: RuleTexts) {
    const all = [...new Set([...logPhrases(), ...ownTexts(game), ...textsBeneath(rules)].flatMap(wordsIn))];
    this.words = new Set(all.filter((word) => !word.includes(HOLE)));
    this.patterns = all
      .filter((word) => word.includes(HOLE) && word !== HOLE)
      .map((word) => word.split(HOLE))
      .map((parts) => new RegExp(`^${parts[0]}.*${parts.at(-1)}$`));
  }

  /** For the first `is not told` that holds whatever the rules do. */
  warningFor({ steps, seats }: Scenario): Diagnostic | undefined {
    const names = seats.flatMap(wordsIn);
    const isKnown = (word: string): boolean =>
      this.words.has(word) ||
      names.includes(word) ||
      /^\d+$/.test(word) ||
      this.patterns.some((each) => each.test(word));
    for (const step of steps) {
      const unknown = step.is === "expect told" && !step.wanted && wordsIn(step.text).find((word) => !isKnown(word));
      if (!unknown) continue;
      const message = `this can never fail: no text or name in the game has the word \`${unknown}\``;
      const otherwise = "use words that a log could have: `--trace` shows them";
      return diagnostic("warning", step.span, message, suggestion(unknown, [...names, ...this.words], otherwise));
    }
    return undefined;
  }
}
