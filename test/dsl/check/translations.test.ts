import { describe, expect, it } from "vitest";
import { sourcesOf } from "../../../cli/files/locate.ts";
import { load } from "../../../dsl/load.ts";
import { Constants } from "../../../dsl/model/constants.ts";
import { Speaker } from "../../../interpreter/text/speaker.ts";
import { gameFrom, sourcesFrom } from "../../support/games.ts";

const YAML = `
  language: it
  params: { goal: 9 }
  sets: { suit: { cups: { en: cups, it: coppe } } }
  cards:
    card: { one_per: [suit], defaults: { about: "Worth {params.goal} in {card.suit}." } }
  zones: { deck: { starts_with: every card, seen_by: everyone } }
  outcomes: { done: { winners: players } }
  texts:
    card.about: Vale {params.goal} a {card.suit}.
    zone.deck: mazzo
    outcome.done: Pareggio
    play: Giocate.
    play.announcement: "Giocano {players}."
`;
const RULES = 'rule play:\n  "Play."\n  shuffle deck\n  announce "{players} play."\n  end with done';

const logOf = (language, variants: string[] = []) =>
  gameFrom({ yaml: YAML, rules: RULES, variants })
    .start({ language })
    .view("onlooker")
    .log.map(({ text }) => text)
    .join(" ");

describe("a file in one language", () => {
  it("translates the game's names and texts, which the engine's own sentences then frame", () => {
    expect(logOf("it")).toContain(
      "Si mescola: mazzo. Giocano Giocatore 1 e Giocatore 2. Fine della partita: Pareggio. Vincono Giocatore 1 e Giocatore 2.",
    );
    expect(logOf("en")).toContain("The deck is shuffled. Player 1 and Player 2 play.");
  });

  it("falls back to English where there are no phrases", () => {
    expect(logOf("fr")).toContain("The deck is shuffled.");
  });

  it("names made rows, and lets an about quote values", () => {
    const [cups] = gameFrom({ yaml: YAML, rules: RULES }).rules.kinds.find(({ id }) => id === "card")!.members;
    const say = (language) => new Speaker(language, []).about(cups, new Constants(2));
    expect([say("en"), say("it"), cups.name.get("it")]).toEqual(["Worth 9 in cups.", "Vale 9 a coppe.", "coppe"]);
  });

  it("gives way to a variant's newer English description", () => {
    const variants = ['rules: |\n  replace rule play:\n    "Stop."\n    end with done'];
    const { messages } = gameFrom({ yaml: YAML, rules: RULES, variants }).rules;
    expect([...messages.find(({ id }) => id === "play")!.texts]).toEqual([["en", ["Stop."]]]);
  });

  it("stays with its own variant's hook when two variants hook one rule", () => {
    const hook = (english, italian) =>
      `language: it\nrules: |\n  before play: announce "${english}"\ntexts: { before_play.announcement: ${italian} }`;
    expect(logOf("it", [hook("One.", "Uno."), hook("Two.", "Due.")])).toContain("Uno. Due.");
  });

  it("is warned of a name that means nothing", () => {
    const { diagnostics } = load(sourcesFrom({ yaml: YAML.replace("zone.deck", "zone.dekc"), rules: RULES }));
    expect(diagnostics).toMatchObject([{ severity: "warning", hint: "did you mean `zone.deck`?" }]);
  });
});

it("a card's about can be read again and again, as it is at a table all evening", () => {
  const game = gameFrom({
    yaml: `
      cards: { card: { ace: { about: "Worth {count(1..90000)}." } } }
      outcomes: { over: { when: true } }`,
    rules: "rule play: stop",
  });
  const [ace] = game.rules.kinds.find(({ id }) => id === "card")!.members;
  const { constants } = game.program().layout.components;
  const readings = Array.from({ length: 30 }, () => new Speaker("en", []).about(ace, constants));
  expect(new Set(readings)).toEqual(new Set(["Worth 90000."]));
});

it("a text that is named by its row alone is told its whole name", () => {
  const base = sourcesOf({ game: "infection2", variants: [], set: [] });
  const read = (path) => (path === "v.yaml" ? "texts: { human_falls_ill: Ill. }" : base.files.read(path));
  const [{ hint }] = load({ ...base, files: { read }, variants: ["v.yaml"] }).diagnostics;
  expect(hint).toContain("`transition.human_falls_ill.about`");
});
