import { describe, expect, it } from "vitest";
import { openGame } from "../../../../cli/files/locate.ts";
import { playOut } from "../../../../workshop/bots/seating.ts";
import { frameOf } from "../../../../workshop/table/play/frame.ts";
import { Session } from "../../../../workshop/table/play/session.ts";
import { policyOf } from "../../../support/policies.ts";
import { bidding, recordOf, WHOLE_GAME } from "./small-game.ts";

const PEOPLE = ["human", "human", "human"];

function sessionOf(game, { options = [] as string[], seats = [] as string[], viewpoint = "players" as const } = {}) {
  const record = options.length > 0 ? recordOf(options) : { ...game.start({ seed: 1 }).record, steps: [] };
  return new Session(game, {}, { record, seats, asides: [] }, viewpoint);
}

/** Every frame on the way to the end, with people always taking their first option. */
function framesToTheEnd(session) {
  const frames = [frameOf(session)];
  for (let [frame] = frames; frame.shown?.awaits !== "nothing"; frames.push((frame = frameOf(session)))) {
    const { awaits, scene } = frame.shown ?? {};
    if (frame.cover) session.goOn("hand over");
    else if (awaits === "put down") session.goOn("put down");
    else if (awaits === "step") session.step();
    else session.choose(scene?.question?.seat, scene?.question?.offers[0].option);
    session.thinkAhead();
    expect(frames.length).toBeLessThan(2000);
  }
  return frames;
}

const shownOf = (session) => frameOf(session).shown!;
const chosen = ({ steps }) => steps.flatMap((step) => step.option ?? []);
const covers = (frames) => frames.flatMap(({ cover }) => (cover ? `${cover.visit} ${cover.seat}` : []));

describe("a game at one screen", () => {
  it("seats one person among bots, and shows one seen move at each step", () => {
    const frames = framesToTheEnd(sessionOf(bidding()));
    expect(frames[0].seats.map(({ playing }) => playing)).toEqual(["human", "random", "random"]);
    expect(frames.map(({ shown }) => `${shown?.moment} ${shown?.awaits}`)).toEqual([
      "0 choice",
      "1 step",
      "2 step",
      "3 choice",
      "4 step",
      "5 step",
      "6 nothing",
    ]);
  });

  it("gives the usual bot its seats once it has learnt, with no change on show, and it plays on through an edit", () => {
    const game = bidding();
    const session = sessionOf(game, { seats: ["human", "", "random"] });
    session.choose(0, "1");
    session.step();
    const before = shownOf(session);
    session.learn(policyOf(game, 1));
    expect(session.playing()).toEqual(["human", "practised", "random"]);
    expect(shownOf(session)).toEqual(before);
    expect(framesToTheEnd(session).at(-1)!.shown!.scene.isOver).toBe(true);
    session.edit(bidding({ most: 4 }));
    session.seek(0);
    session.branch();
    expect(session.playing()).toEqual(["human", "practised", "random"]);
    expect(framesToTheEnd(session).at(-1)!.shown!.scene.isOver).toBe(true);
  });

  it("has bots play the very game that they play anywhere else", () => {
    const game = openGame({ game: "infection2", variants: [], set: [] });
    const session = sessionOf(game, { seats: ["random"] });
    framesToTheEnd(session);
    expect(session.saved.record.steps).toEqual(playOut(game.start({ seed: 1 })).record.steps);
  });

  it("gives a seat the same frames however many hidden steps are taken, and by whom", () => {
    const frames = (params, viewpoint) => {
      const game = bidding(params, "forbid bid.amount when amount > 1");
      return framesToTheEnd(sessionOf(game, { viewpoint, seats: viewpoint === "onlooker" ? ["random"] : [] }));
    };
    for (const viewpoint of ["players", "onlooker"]) {
      expect(frames({ whispers: 3, spy: 3 }, viewpoint)).toEqual(frames({}, viewpoint));
      expect(frames({ whispers: 0 }, viewpoint)).toEqual(frames({}, viewpoint));
    }
    expect(frames({ whispers: 3 }, "all-seeing").length).toBe(frames({}, "all-seeing").length + 2);
  });

  it("keeps out of the record what the bots have only thought of", () => {
    const session = sessionOf(bidding(), { options: ["1"] });
    session.thinkAhead();
    expect(chosen(session.saved.record)).toEqual(["1"]);
    session.arrange({ seats: ["human", "human"], viewpoint: 1 });
    expect(shownOf(session)).toMatchObject({ awaits: "choice", moments: 1 });
  });

  it("links log lines to their rules, and says why not, for the all-seeing only", () => {
    const session = sessionOf(bidding(), { options: WHOLE_GAME.slice(0, 4) });
    expect(JSON.stringify(frameOf(session, { whyNot: "4", withDetails: true }))).not.toContain("game.rules");
    session.arrange({ viewpoint: "all-seeing" });
    const { log, withheld } = frameOf(session, { whyNot: "4" }).shown!;
    expect(log.at(-1)).toMatchObject({ text: "Day breaks.", moment: 4, rule: { file: "game.rules", line: 9 } });
    expect(withheld?.at(-1)?.reasons).toMatchObject([{ quote: "1..params.most" }]);
  });

  it("tells the all-seeing who was told a private line", () => {
    const game = bidding({}, 'after setup:\n  tell players[2] "Psst."\n  announce "Begin."');
    const { log } = shownOf(sessionOf(game, { viewpoint: "all-seeing" }));
    expect(log.map(({ toldTo }) => toldTo)).toEqual(["Player 2", undefined]);
  });

  it("ignores a choice that is not open", () => {
    const session = sessionOf(bidding());
    session.choose(0, "9");
    session.choose(1, "1");
    expect(shownOf(session)).toMatchObject({ moments: 0, awaits: "choice" });
  });
});

describe("the timeline", () => {
  it("steps back without losing anything, and forward again", () => {
    const session = sessionOf(bidding(), { options: WHOLE_GAME });
    const end = shownOf(session);
    session.seek(3);
    expect(shownOf(session)).toMatchObject({ moment: 3, moments: 6, scene: { question: { seat: 0 } } });
    expect(shownOf(session).log.at(-1)?.text).toBe("Day breaks.");
    for (let count = 0; count < 3; count++) session.step();
    expect(shownOf(session)).toEqual(end);
  });

  it("branches at a choice made in the past, and can go back to the line that was left", () => {
    const session = sessionOf(bidding(), { options: WHOLE_GAME });
    session.seek(3);
    session.choose(0, "3");
    expect(chosen(session.saved.record)).toEqual([...WHOLE_GAME.slice(0, 4), "3"]);
    session.open(session.asides[0]);
    expect(chosen(session.saved.record)).toEqual(WHOLE_GAME);
    expect(session.asides.map(chosen)).toEqual([[...WHOLE_GAME.slice(0, 4), "3"]]);
  });
});

describe("an edit", () => {
  it("keeps the place on the timeline, and says where the game first differs", () => {
    const session = sessionOf(bidding(), { options: WHOLE_GAME });
    session.seek(4);
    session.edit(bidding({ gain: 2 }));
    expect(shownOf(session)).toMatchObject({
      moment: 4,
      moments: 6,
      editEffect: { first: { kind: "value", moment: 1 } },
    });
  });

  it("is compared with the rules that the game was played by, not with the keystroke before", () => {
    const session = sessionOf(bidding(), { options: WHOLE_GAME });
    session.edit(bidding({ gain: 2 }));
    session.edit(bidding({ gain: 25 }));
    expect(shownOf(session).editEffect?.first).toMatchObject({
      before: "Player 1's points: 1.",
      after: "Player 1's points: 25.",
    });
  });

  it("holds the game where a move is no longer allowed, until it is undone", () => {
    const session = sessionOf(bidding(), { options: WHOLE_GAME });
    const end = shownOf(session);
    session.edit(bidding({ most: 2 }));
    session.step();
    expect(shownOf(session)).toMatchObject({ moment: 1, awaits: "nothing", editEffect: { cut: { moment: 1 } } });
    expect(chosen(session.saved.record)).toEqual(WHOLE_GAME);
    session.edit(bidding());
    expect(shownOf(session)).toEqual({ ...end, editEffect: {} });
  });

  it("sets the rest of the game aside if play goes on instead", () => {
    const session = sessionOf(bidding(), { options: WHOLE_GAME });
    session.edit(bidding({ most: 2 }));
    session.branch();
    expect(shownOf(session).awaits).toBe("step");
    expect(session.asides.map(chosen)).toEqual([WHOLE_GAME]);
  });

  it("shows a runaway loop as a located error, and the game comes back when it is mended", () => {
    const session = sessionOf(bidding(), { options: WHOLE_GAME });
    session.edit(bidding({}, "after bidding:\n  while luck > 0:\n    luck = 1"));
    expect(shownOf(session).fault).toMatchObject({ file: "variant1.yaml", line: 3 });
    session.edit(bidding());
    expect(shownOf(session)).toMatchObject({ fault: undefined, scene: { isOver: true } });
  });

  it("leaves the screen with the person who has it", () => {
    const session = sessionOf(bidding(), { seats: PEOPLE });
    while (frameOf(session).shown?.awaits !== "choice") session.goOn(frameOf(session).cover ? "hand over" : "put down");
    session.edit(bidding({ most: 4 }));
    expect(shownOf(session)).toMatchObject({ awaits: "choice", scene: { viewer: 0 } });
  });
});

describe("the cover", () => {
  const frames = (params, rules = "", seats = PEOPLE) => framesToTheEnd(sessionOf(bidding(params, rules), { seats }));

  it("has nothing of the game under it, and lifts only for the seat that it names", () => {
    const all = frames({});
    for (const [at, { cover, shown }] of [...all.entries()].filter(([, frame]) => frame.cover))
      expect([shown, all[at + 1].shown?.scene.viewer]).toEqual([undefined, cover?.seat]);
    expect(covers(all).slice(0, 3)).toEqual(["first look 1", "first look 2", "turn 0"]);
  });

  it("visits everyone in the same order whoever has the hidden step, and shows the others the same", () => {
    const [second, third] = [frames({ spy: 2 }), frames({ spy: 3 })];
    expect(covers(second).filter((cover) => cover.startsWith("round"))).toEqual(["round 0", "round 1", "round 2"]);
    expect(covers(third)).toEqual(covers(second));
    const seenBy = (all, seat) => all.filter(({ shown }) => shown && [seat, undefined].includes(shown.scene.viewer));
    expect(seenBy(third, 0)).toEqual(seenBy(second, 0));
  });

  it("does not let someone who is visited after the hidden step see that it was taken", () => {
    const pretending = frames({ spy: 1 }).filter(({ shown }) => shown?.isPretending);
    expect(pretending.map(({ shown }) => shown?.log.at(-1)?.text)).toEqual(["Night falls.", "Night falls."]);
  });

  it("passes over the dead, unless the hidden step is one of theirs", () => {
    const rounds = (spy) =>
      covers(frames({ spy }, "after bidding:\n  players[1].alive = false")).filter((cover) =>
        cover.startsWith("round"),
      );
    expect(rounds(2)).toEqual(["round 1", "round 2"]);
    expect(rounds(1)).toEqual(["round 0", "round 1", "round 2"]);
  });

  it("still goes round when the last bidder, who has the hidden step, changes their bid in the past", () => {
    const session = sessionOf(bidding({ spy: 3 }), { seats: PEOPLE });
    const turn = () => frameOf(session).shown?.scene.question;
    for (const seat of [0, 1, 2]) {
      while (turn()?.seat !== seat) session.goOn(frameOf(session).cover ? "hand over" : "put down");
      session.choose(seat, "1");
    }
    session.seek(2);
    session.choose(2, "3");
    session.edit(bidding({ spy: 3, gain: 2 }));
    expect(chosen(session.saved.record)).toEqual(["1", "1", "3"]);
    expect(covers(framesToTheEnd(session)).slice(0, 3)).toEqual(["round 0", "round 1", "round 2"]);
  });

  it("is not lifted by a second click on the button that put it back", () => {
    const session = sessionOf(bidding(), { seats: PEOPLE });
    for (const from of ["hand over", "put down", "put down"] as const) session.goOn(from);
    expect(frameOf(session).cover).toEqual({ seat: 2, visit: "first look" });
  });

  it.each([
    ["mafia", true],
    ["kuhn-poker", true],
    ["tic-tac-toe", false],
  ])("lets people play %s to the end (covered: %s)", (id, isCovered) => {
    const game = openGame({ game: id, variants: [], set: [] });
    const all = framesToTheEnd(sessionOf(game, { seats: Array(game.players.default).fill("human") }));
    expect([covers(all).length > 0, all.at(-1)?.shown?.scene.isOver]).toEqual([isCovered, true]);
  });
});
