import { sort, sum } from "d3-array";
import { elementOf, PLAYER, type ScenarioStep } from "../../../dsl/model.ts";
import { quotedList, rulesError, textOf } from "../../../dsl/source.ts";
import {
  chanceResults,
  chanceSize,
  FACE,
  openChoice,
  placeOfCard,
  positionOf,
  query,
  resultOf,
} from "../../../interpreter/runtime.ts";
import { Memory, mentions } from "../../../interpreter/view.ts";
import { type ScenarioRun, type StepOf, UNMET, unmet } from "./scenario-run.ts";

function expectTruth(run: ScenarioRun, { routine, span, subject }: StepOf<"expect">): void {
  if (run.values(routine)[0] !== 0) return;
  const { speaker } = run.history.narrator;
  const found =
    subject &&
    `, because \`${textOf(subject.span)}\` is ${speaker.list(elementOf(subject.result), run.values(subject))}`;
  const hint =
    run.machine.status === "deciding"
      ? `the rules are still waiting, since ${run.situation()}: if this should hold only afterwards, answer first with \`picks\``
      : UNMET;
  throw rulesError(span, `this does not hold${found ?? ""}`, hint);
}

function expectTold(run: ScenarioRun, { player, wanted, text, span }: StepOf<"expect told">): void {
  const seat = run.seat(player);
  const { log } = run.history.view(seat);
  const lines = log.slice(run.logStarts[seat]).map((entry) => entry.text);
  const found = lines.find((line) => mentions(line, text));
  if (found !== undefined && !wanted) throw unmet(span, `${run.name(seat)} is told "${found}"`);
  const hint = `the last they were told was: ${lines.slice(-4).join(" ") || "nothing"}`;
  if (found === undefined && wanted) throw rulesError(span, `${run.name(seat)} is not told this`, hint);
}

/** To know cards is to know every one of them where it lies, and not to know them is to know none. */
function expectKnown(run: ScenarioRun, { player, wanted, cards, span }: StepOf<"expect known">): void {
  const seat = run.seat(player);
  const memory = new Memory(run.program, seat);
  for (const observation of run.history.observations(seat)) memory.observe(observation);
  const asked = query(run.machine, cards, run.pick).filter((card) => card !== 0);
  if (asked.length === 0) throw unmet(cards.span, `\`${textOf(cards.span)}\` is no card here`);
  for (const card of asked) {
    const number = placeOfCard(run.machine, card);
    const place = run.program.layout.places[number];
    if (!place)
      throw rulesError(cards.span, "this is not a card in a zone", "name it by its place, as in `top of deck`");
    const { cards: known, somewhere } = memory.pile(number);
    const isKnown =
      known[positionOf(run.machine, place, card)]?.face === (card & FACE) ||
      (somewhere.length === known.length && somewhere.includes(card & FACE) && (place.seen & (1 << seat)) !== 0);
    const label = run.history.narrator.speaker.label(elementOf(cards.result), card & FACE);
    if (isKnown !== wanted)
      throw unmet(span, `${run.name(seat)} ${isKnown ? "knows" : "does not know"} where ${label} lies`);
  }
}

function expectOutcome(run: ScenarioRun, { outcome, winners, span }: StepOf<"expect outcome">): void {
  const result = run.machine.status === "over" ? resultOf(run.machine) : undefined;
  if (result?.outcome !== outcome?.id)
    throw unmet(span, result ? `the outcome is \`${result.outcome}\`` : `the game has not ended: ${run.situation()}`);
  const found = result?.winners.map((seat) => seat + 1) ?? [];
  if (winners && sort(run.values(winners)).join() !== found.join())
    throw unmet(winners.span, `the game was won by ${run.history.narrator.speaker.list(PLAYER, found)}`);
}

function expectChance(run: ScenarioRun, { result, ways, outOf, span }: StepOf<"expect chance">): void {
  run.needChance(span);
  const ids = run.ids([result]);
  const weight = sum(chanceResults(run.machine), (each) => (ids.includes(each.id) ? each.weight : 0));
  const [[wanted = 0], [total = 0]] = [run.values(ways), run.values(outOf)];
  if (weight * total !== wanted * chanceSize(run.machine) || total === 0)
    throw unmet(span, `the chance is ${weight} in ${chanceSize(run.machine)}`);
}

/** Takes a step of a scenario. Throws a RulesError, which says what was found instead, if it cannot be taken or does not hold. */
export function takeStep(run: ScenarioRun, step: ScenarioStep): void {
  const { span } = step;
  if (step.is !== "chance gives" && step.is !== "expect chance") run.resolveChance();
  switch (step.is) {
    case "run":
      return run.runStep(step);
    case "picks":
      return step.options.forEach((wanted) => run.choose(step.player, wanted));
    case "chance gives":
      return step.results.forEach((wanted) => run.fixChance(wanted));
    case "clear logs":
      return run.clearLogs();
    case "expect":
      return expectTruth(run, step);
    case "expect offered": {
      const seat = run.seat(step.player);
      const options = run.options(seat, span);
      if (options.toSorted().join() !== run.ids(step.options).sort().join())
        throw unmet(span, `${run.name(seat)} is offered ${quotedList(run.asWritten(options), "and")}`);
      return;
    }
    case "expect asked":
      if ((openChoice(run.machine, run.seat(step.player)) !== undefined) !== step.wanted)
        throw unmet(span, `this does not hold: ${run.situation()}`);
      return;
    case "expect told":
      return expectTold(run, step);
    case "expect known":
      return expectKnown(run, step);
    case "expect outcome":
      return expectOutcome(run, step);
    case "expect chance":
      return expectChance(run, step);
  }
}
