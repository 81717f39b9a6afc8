import { expect, it } from "vitest";
import { forEditor } from "../../../dsl/editor/diagnostics.ts";
import { quickFixes, withFix } from "../../../dsl/editor/quick-fixes.ts";
import { load } from "../../../dsl/load.ts";
import { GAME, marked } from "./cursor.ts";

function firstProblem(file, text) {
  const [sources] = marked({ [file]: text });
  return forEditor(sources.files, load(sources).diagnostics)[0];
}

function fixed(file, text) {
  return withFix(text, quickFixes(firstProblem(file, text), text)[0]);
}

it.each([
  ["play.rules", "round +=", "ruond +="],
  ["play.rules", "player.coins -=", "player.cions -="],
  ["play.rules", "take_turn(player)", "take_trun(player)"],
  ["play.rules", "for each", "fro each"],
  ["play.rules", "chooses", "choses"],
  ["play.rules", "rule play", "rule paly"],
  ["game.yaml", "params.goal", "params.gaol"],
  ["game.yaml", "colour: blue", "colour: bleu"],
  ["game.yaml", "cost: 1", "cots: 1"],
  ["game.yaml", "seen_by: owner", "seen_by: onwer"],
  ["game.yaml", "seen_by: owner", "sen_by: owner"],
  ["game.yaml", "play.rules", "paly.rules"],
])("in %s, `%s` is restored from `%s`", (file, right, wrong) => {
  expect(fixed(file, GAME[file].replace(right, wrong))).toBe(GAME[file]);
});

it("a fix lands on its word in spite of Windows line ends, unseen characters and split accents", () => {
  const text = (word) => `\uFEFFname: A\r\nrules: |\r\n  after play: announce "cafe\u0301\u200B 🎲 {${word}}"\r\n`;
  expect(fixed("house.yaml", text("ruond"))).toBe(text("round"));
});

it("there is no fix once the line has changed, nor for a name that resembles none", () => {
  const text = GAME["play.rules"].replace("round", "ruond");
  expect(quickFixes(firstProblem("play.rules", text), text.replace("ruond", " ruond"))).toEqual([]);
  const far = GAME["play.rules"].replace("round", "elephant");
  expect(quickFixes(firstProblem("play.rules", far), far)).toEqual([]);
});
