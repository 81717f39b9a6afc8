import { describe, expect, test } from "vitest";
import { openGame } from "../../../../cli/files/locate.ts";
import { requestFrom } from "../../../../workshop/table/host/protocol.ts";
import { Room } from "../../../../workshop/table/host/room.ts";
import { gameFrom } from "../../../support/games.ts";
import { answerTo } from "../../../support/hosting.ts";
import { frameOf, nightWith, optionsFor, roomOf, settle } from "./support.ts";

const bundled = (game) => openGame({ game, variants: [], set: [] });
const [mafia, noughts] = [bundled("mafia"), bundled("tic-tac-toe")];
const answer = (room, guest) => room.take(guest, answerTo(frameOf(room, guest)));
const seatNames = (room) => frameOf(room, {}).lobby.seats.map(({ label }) => label.text);

function started(game, names, more = {}) {
  const { room, guests } = roomOf(game, names, more);
  room.take({}, { is: "start", game: 1 });
  settle(room);
  return { room, guests };
}

function playOut(room, guests) {
  while (room.isPlaying) {
    const asked = guests.find((guest) => frameOf(room, guest).play.scene.question);
    expect(answer(room, asked)).toBeUndefined();
    settle(room);
  }
}

describe("taking seats", () => {
  test("people sit where they like, and bots take the rest", () => {
    const { room, guests } = roomOf(mafia, ["Ann", "Bo"], { players: 5, bots: ["random", "search"] });
    for (const seat of [3, 1, 99]) room.take(guests[0], { is: "move", seat });
    expect(seatNames(room)).toEqual(["Bot 1", "Bo", "Bot 3", "Ann", "Bot 5"]);
    room.take(guests[1], { is: "start", game: 1 });
    expect(room.record!.bots).toEqual(["random", "human", "search", "human", "random"]);
  });

  test("the table grows for people as far as the game allows, and never shrinks from under them", () => {
    const game = gameFrom({
      players: "{ min: 2, max: 4 }",
      yaml: "outcomes:\n  over: {}",
      rules: "rule play:\n  end with over",
    });
    const { room } = roomOf(game, ["A", "B", "C"]);
    room.take({}, { is: "resize", players: 0 });
    expect(seatNames(room)).toEqual(["A", "B", "C"]);
    room.take({}, { is: "resize", players: 2 ** 40 });
    expect(seatNames(room)).toEqual(["A", "B", "C", "Bot 4"]);
    expect(["D", "E"].map((name) => room.take({}, { is: "sit", name }))).toEqual([undefined, "table full"]);
  });

  test.each([
    ["ZOE", "name taken"],
    [" zoë\u200B", "name taken"],
    ["bot 2", "name taken"],
    [" \u200D\u3164", "bad name"],
    ["x".repeat(21), "bad name"],
  ])("with Zoë seated, %j is refused", (name, why) => {
    expect(roomOf(mafia, ["Zoë"]).room.take({}, { is: "sit", name })).toBe(why);
  });

  test("a name is any text, less what would steer a terminal or turn the writing round", () => {
    const { room } = roomOf(mafia, ["__proto__", "=1+1", "A\u001B[2J\u202En\nn", "👩‍🚀"]);
    expect(seatNames(room).slice(0, 4)).toEqual(["__proto__", "=1+1", "A[2Jn n", "👩‍🚀"]);
  });

  test("nobody starts an empty table, sits twice, or sits down in the middle of a game", () => {
    expect(roomOf(noughts, []).room.take({}, { is: "start", game: 1 })).toBe("no seat");
    const { room, guests } = roomOf(noughts, ["Ann"]);
    expect(room.take(guests[0], { is: "sit", name: "Ann again" })).toBe("too late");
    room.take({}, { is: "start", game: 1 });
    expect(room.take({}, { is: "sit", name: "Bo" })).toBe("game on");
    expect(room.take(guests[0], { is: "leave" })).toBe("game on");
  });
});

describe("choosing", () => {
  test("a repeated, stale or made-up choice changes nothing", () => {
    const { room, guests } = started(noughts, ["Ann", "Bo"]);
    const first = answerTo(frameOf(room, guests[0]));
    expect(room.take(guests[1], first)).toBe("too late");
    expect(room.take({}, first)).toBe("no seat");
    expect(room.take(guests[0], { ...first, option: "constructor" })).toBe("no such option");
    expect(room.take(guests[0], { ...first, game: 0 })).toBe("too late");
    expect(room.take(guests[0], first)).toBeUndefined();
    expect(room.take(guests[0], first)).toBe("too late");
    settle(room);
    answer(room, guests[1]);
    settle(room);
    const { option } = answerTo(frameOf(room, guests[0]));
    expect(room.take(guests[0], { ...first, option })).toBe("too late");
    expect(room.hostedGame!.match.decisionsMade()).toBe(2);
  });

  test("a question cannot be answered, or felt for, before it has been shown", () => {
    const { room, guests } = started(nightWith({ steps: 1 }), ["Ann", "Bo", "Cy"]);
    answer(room, guests[0]);
    for (const option of ["1", "9"])
      expect(room.take(guests[1], { is: "choose", game: 1, question: 0, option })).toBe("too late");
  });

  test("people who vote at once answer in any order, and nobody hears of a vote until the last", () => {
    const { room, guests } = started(mafia, ["A", "B", "C", "D", "E"], { players: 5 });
    const asked = () => guests.filter((guest) => frameOf(room, guest).play.scene.question);
    answer(room, asked()[0]);
    settle(room);
    const [last, ...others] = asked();
    const [before, votes] = [frameOf(room, last), others.map((guest) => answerTo(frameOf(room, guest)))];
    expect(others).toHaveLength(3);
    for (const at of [2, 0, 1]) {
      expect([0, 1].map(() => room.take(others[at], votes[at]))).toEqual([undefined, "too late"]);
      settle(room);
      expect(frameOf(room, last)).toEqual(before);
    }
    expect(asked()).toEqual([last]);
    answer(room, last);
    settle(room);
    expect(frameOf(room, {}).play.log.filter((line) => line.includes("votes against"))).toHaveLength(4);
  });

  test("a forced move is made for a person only where its speed tells nothing", () => {
    const waitsAt = (line, yaml = "") => {
      const game = gameFrom({
        yaml: `outcomes:\n  over: {}\n${yaml}`,
        rules: `rule play:\n  ${line}\n  end with over`,
      });
      return started(game, ["Ann"]).room.isPlaying;
    };
    const secret = "zones:\n  hand: { per: player, seen_by: owner }\ncards:\n  card:\n    ace: {}";
    expect(waitsAt("players[1] chooses step from 1..1")).toBe(false);
    expect(waitsAt("players[1] secretly chooses step from 1..1", secret)).toBe(false);
    expect(waitsAt("players[1] chooses step from 1..1", secret)).toBe(true);
  });
});

describe("secret steps", () => {
  /** What Ann, Cy and a watcher are shown at every stop. */
  function stopsOf(game, second: "bot" | "person") {
    const { room, guests } = roomOf(game, ["Ann", "Bo", "Cy"]);
    room.take({}, { is: "start", game: 1 });
    if (second === "bot") room.dismiss(room.personOf(guests[1])!);
    const stops: unknown[] = [];
    const note = () => void stops.push([guests[0], guests[2], {}].map((guest) => frameOf(room, guest).play));
    for (const guest of [guests[0], guests[2]]) {
      settle(room, note);
      answer(room, guest);
    }
    settle(room, note);
    return stops;
  }

  test("those of a bot, and a person's forced ones, give the same frames at the same stops as none", () => {
    const none = stopsOf(nightWith({ steps: 0 }), "bot");
    expect(none).toHaveLength(3);
    for (const steps of [1, 4]) {
      expect(stopsOf(nightWith({ steps }), "bot")).toEqual(none);
      expect(stopsOf(nightWith({ steps, options: 1 }), "person")).toEqual(none);
    }
  });

  test("while a person takes them, nobody else's frame changes", () => {
    const { room, guests } = started(nightWith({ steps: 3 }), ["Ann", "Bo", "Cy"]);
    answer(room, guests[0]);
    settle(room);
    const others = () => [guests[0], guests[2], {}].map((guest) => frameOf(room, guest));
    const before = others();
    for (const question of [0, 1]) {
      expect(frameOf(room, guests[1]).play.question).toBe(question);
      answer(room, guests[1]);
      settle(room);
      expect(others()).toEqual(before);
    }
  });
});

describe("an evening", () => {
  test("a saved room gives every token its seat and frame back, and goes on the same way", () => {
    const { room, guests } = started(mafia, ["Ann", "Bo"]);
    const copy = new Room(optionsFor(mafia), JSON.parse(JSON.stringify(room.saved)));
    expect(guests.map((guest) => frameOf(copy, guest))).toEqual(guests.map((guest) => frameOf(room, guest)));
    for (const each of [room, copy]) playOut(each, guests);
    expect(copy.record).toEqual(room.record);
  });

  test("a new game follows with the same people and other luck, once however many ask for it", () => {
    const { room, guests } = started(mafia, ["Ann", "Bo"]);
    playOut(room, guests);
    expect(guests.map((guest) => room.take(guest, { is: "start", game: 2 }))).toEqual([undefined, "too late"]);
    expect(room.record).toMatchObject({ seed: 2, outcome: undefined });
    expect(room.record!.names!.slice(0, 3)).toEqual(["Ann", "Bo", "Bot 3"]);
  });

  test("a renewed seat shuts the lost phone out, which is left with the public view", () => {
    const { room, guests } = started(noughts, ["Ann", "Bo"]);
    const before = frameOf(room, guests[0]);
    const token = room.renew(room.seats.named("ann")!);
    expect(frameOf(room, guests[0])).toEqual(frameOf(room, {}));
    expect(room.take(guests[0], answerTo(before))).toBe("no seat");
    expect(frameOf(room, { token })).toEqual(before);
  });

  test("a fault in the rules ends the game, and phones are not told what it was", () => {
    const game = gameFrom({
      yaml: "outcomes:\n  over: {}",
      rules: 'rule play:\n  players[1] chooses size from 0..1\n  announce "{6 / size}"\n  end with over',
    });
    const { room, guests } = started(game, ["Ann"]);
    playOut(room, guests);
    expect(frameOf(room, guests[0])).toMatchObject({ play: { isBroken: true }, lobby: { game: 2 } });
    expect(JSON.stringify(frameOf(room, guests[0]))).not.toContain(
      room.hostedGame!.match.failure!.diagnostics[0].message,
    );
  });
});

test.each([
  "",
  "null",
  "[]",
  '{"is":"constructor"}',
  '{"is":"sit"}',
  '{"is":"sit","name":["Ann"]}',
  '{"is":"ping","__proto__":{}}',
  '{"is":"move","seat":-1}',
  '{"is":"move","seat":0.5}',
  '{"is":"choose","game":1,"question":0,"option":"1","seat":2}',
])("%j is not a request", (text) => {
  expect(requestFrom(text)).toBeUndefined();
});
