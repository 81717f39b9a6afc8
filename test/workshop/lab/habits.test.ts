import { describe, expect, it } from "vitest";
import { sourcesFrom } from "../../../dsl/source.ts";
import { Game } from "../../../interpreter/game.ts";
import { sectionContext } from "../../../workshop/lab/audit/audit.ts";
import { changesInPlay } from "../../../workshop/lab/habits/changes.ts";
import { campsOf } from "../../../workshop/lab/habits/habits.ts";
import { habits } from "../../../workshop/lab/habits/section.ts";
import { ratesInWords } from "../../../workshop/lab/habits/wording.ts";
import { vocabularyOf } from "../../../workshop/simulation/decisions/vocabulary.ts";
import { flawedLab } from "../../support/flawed.ts";
import { gameAt } from "../../support/games.ts";
import { labFrom } from "../../support/lab.ts";

const practise = (lab) => sectionContext(lab, { bots: ["panel:1"], games: 200 });
const fishing = await practise(flawedLab("fishing"));

const sentences = ({ summary, blocks }) => [
  `${summary.message.slice(0, -1)}: ${summary.evidence}`,
  ...blocks.filter(({ is }) => is === "sentence").map(({ text }) => text),
];

describe("habits in words", async () => {
  const result = await habits.run(fishing);
  const { blocks } = result;

  it("names each move with the situation that calls for it, against random play", () => {
    for (const [gear, weather] of Object.entries({ net: "calm", line: "windy", trap: "wet" }))
      expect(sentences(result)).toContainEqual(
        expect.stringMatching(`chooses \`${gear}\` when \`weather\` is \`${weather}\`: .* \\(random play: 33%\\)`),
      );
  });

  it("gives a whole game to watch", () => {
    expect(fishing.game.resume(blocks[0]!.record).pending).toEqual([]);
  });

  it("offers a bot that loads, and keeps the strength of a game that three lines solve", () => {
    const { rules } = fishing;
    const texts = { ...rules.texts, "bot.yaml": blocks.find(({ is }) => is === "code")!.text };
    const [bot] = Game.from(sourcesFrom({ ...rules, texts, variants: ["bot.yaml"] })).rules.bots;
    expect(bot!.id).toBe("habits");
    expect(sentences(result).at(-1)).toMatch(/Among practised players it keeps (all|about 9\d%) of/);
  });

  it("calls a player by the label that names their card, and says what becomes of them", async () => {
    const lab = labFrom({
      yaml: `
        sets:
          camp: [well, ill]
        cards:
          person: { nurse: { camp: well }, carrier: { camp: ill } }
        variables:
          person: { per: player, start: nurse, seen_by: owner }
          first_ill: { type: person, seen_by: nobody }
        labels:
          index_case: first_ill
        outcomes:
          plague: { when: false, winners: every player where player.person.camp is ill }
          health: { when: true, winners: every player where player.person.camp is well }
      `,
      rules: `
        rule play:
          let patient = random(players)
          patient.person = carrier
          first_ill = carrier
          patient chooses move:
            cough: do nothing
            pass: patient.person = nurse
      `,
    });
    const [first] = sentences(await habits.run(await practise(lab)));
    expect(first).toMatch(/^Index case passes: .* \(random play: 50%\)\. They end the game `well` in 100% of those/);
  });

  it("keeps apart the trainings that differ, and pools those that agree", () => {
    const words = (...rates: number[]) =>
      ratesInWords(campsOf(rates.map((made) => ({ made, open: 100, expected: 50 }))));
    expect(words(96, 30, 96, 34)).toBe("96% of the time in 2 of 4 trainings, but 34% or 30% in the others");
    expect(words(60, 64, 58, 62)).toBe("61% of the time");
  });
});

describe("what can be said of a game", () => {
  it("takes the roles from the formulas of the winners", () => {
    const roleOf = (id: string, players: number) => vocabularyOf(gameAt(`rules/${id}`), players).role?.code;
    expect([roleOf("infection2", 6), roleOf("mafia", 7), roleOf("pig", 2)]).toEqual([
      "me.character.faction",
      "me.role",
      undefined,
    ]);
  });

  it("reads nothing that a seat cannot see", () => {
    const { choices } = vocabularyOf(gameAt("rules/infection2"), 6);
    const codes = choices.flatMap(({ traits, moves }) => [...traits, ...moves].map(({ code }) => code)).join("\n");
    expect(codes).toMatch(/me\.character/);
    expect(codes).not.toMatch(/will_die|first_infected|conversions|_deck|target\.character|in me\.pile/);
  });
});

describe("how a change alters play", () => {
  const sideOf = ({ game, rules, practised }) => ({ game, rules, seating: practised.seating });

  it("says which move is made more or less", async () => {
    const after = await practise(flawedLab("fishing", "broken-trap.yaml"));
    expect(await changesInPlay(fishing, sideOf(fishing), sideOf(after))).toEqual([
      expect.stringMatching(/^A practised player is less likely to choose `trap` when `weather` is `wet`/),
    ]);
  });

  it("says nothing of the same rules learnt again", async () => {
    const again = await sectionContext(flawedLab("fishing"), { bots: ["panel:1"], games: 200, seed: 1 });
    expect(await changesInPlay(fishing, sideOf(fishing), sideOf(again))).toEqual([]);
  });
});
