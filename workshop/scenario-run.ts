import { type RulesError, rulesError } from "../dsl/diagnostic.ts";
import type { Scenario, ScenarioStep, Wanted } from "../dsl/game.ts";
import type { Routine } from "../dsl/program.ts";
import { type Span, textOf } from "../dsl/source.ts";
import { elementOf, PLAYER } from "../dsl/types.ts";
import { quotedList, suggestion } from "../dsl/wording.ts";
import { mentions } from "../interpreter/narrator.ts";
import { chanceEntry, chanceResults, chanceSize } from "../interpreter/chance.ts";
import { firstWaiting, openChoice } from "../interpreter/decisions.ts";
import { History } from "../interpreter/history.ts";
import { HEAD, maskOf } from "../interpreter/layout.ts";
import type { Procedure, Program } from "../interpreter/lowered.ts";
import { Machine } from "../interpreter/machine.ts";
import { FACE } from "../interpreter/cards.ts";
import { Memory } from "../interpreter/memory.ts";
import { positionOf } from "../interpreter/piles.ts";
import { placeOfCard } from "../interpreter/table.ts";
import { idOf } from "../interpreter/naming.ts";
import { query } from "../interpreter/queries.ts";
import { CHANCE_STREAM, Stream } from "../interpreter/random.ts";
import { resultOf } from "../interpreter/results.ts";

type StepOf<Is extends ScenarioStep["is"]> = ScenarioStep & { is: Is };

const UNMET = "either the rules or this line should change";

/** One run of a scenario. A step that fails throws a RulesError that points at it. */
export class ScenarioRun {
  readonly history: History;
  /** How often chance was left to luck. */
  draws = 0;
  private logStarts: number[] = [];
  private readonly machine: Machine;
  private readonly luck: Stream;

  constructor(
    private readonly program: Program,
    private readonly scenario: Scenario,
    seed: number,
    attempt: number,
  ) {
    this.history = new History(program, { names: scenario.seats });
    this.machine = new Machine(program, this.history.sink).reset();
    this.luck = new Stream(seed, attempt, CHANCE_STREAM);
  }

  run(): void {
    for (const step of this.scenario.steps) {
      if (step.is !== "chance gives" && step.is !== "expect chance") this.leaveToLuck();
      this.take(step);
    }
  }

  private readonly pick = (size: number): number => this.luck.below(size, this.draws++);

  private leaveToLuck(): void {
    while (this.machine.status === "chance") this.machine.settle(this.pick(chanceSize(this.machine)));
  }

  private values(routine: Routine): number[] {
    return query(this.machine, routine, this.pick).map((value) => value & maskOf(routine.result));
  }

  private seat(player: Routine): number {
    const [value = 0] = this.values(player);
    if (value === 0)
      throw rulesError(player.span, `\`${textOf(player.span)}\` is nobody here`, "name one of the scenario's players");
    return value - 1;
  }

  private ids(wanted: readonly Wanted[]): string[] {
    return wanted.flatMap((each) =>
      each.is === "word"
        ? each.word
        : this.values(each.value).map((value) => idOf(elementOf(each.value.result), value)),
    );
  }

  private name(seat: number): string {
    return this.scenario.seats[seat]?.toLowerCase() ?? "";
  }

  /** Ids as the scenario would write them. */
  private spoken(ids: readonly string[]): string[] {
    return ids.map((id) => id.replace(/^seat-(\d+)$/, (_, seat: string) => this.name(Number(seat))));
  }

  private situation(): string {
    const seat = firstWaiting(this.machine);
    if (seat >= 0) return `${this.name(seat)} has to choose \`${openChoice(this.machine, seat)?.id}\``;
    return this.machine.status === "over"
      ? `the game has ended with \`${resultOf(this.machine).outcome}\``
      : "the last step has run to its end";
  }

  private options(seat: number, span: Span): string[] {
    if (!openChoice(this.machine, seat))
      throw rulesError(span, `${this.name(seat)} has nothing to choose: ${this.situation()}`, UNMET);
    return this.history.decision(seat).options.map((option) => option.id);
  }

  private needChance(span: Span): void {
    if (this.machine.status !== "chance")
      throw rulesError(
        span,
        `nothing is up to chance here: ${this.situation()}`,
        "a shuffled pile calls on chance only once a step reads a card of it, and never for its last card",
      );
  }

  private notAmong(id: string, ids: string[], span: Span, what: string): RulesError {
    const [word = "", ...others] = this.spoken([id, ...ids]);
    return rulesError(
      span,
      `\`${word}\` is not ${what}`,
      suggestion(word, others, `there is ${quotedList(others, "and")}`),
    );
  }

  /** A step that asks nobody can run while the game waits, because none of the rules that are waiting can be part of it. */
  private runStep({ routine, span }: StepOf<"run">): void {
    const { machine } = this;
    const procedure = this.program.entries.get(routine) as Procedure;
    const before = machine.status;
    if (before === "idle") return void machine.start(procedure);
    if (procedure.asks)
      throw rulesError(
        span,
        `this cannot run yet: ${this.situation()}`,
        before === "over" ? UNMET : "answer first, with `picks`",
      );
    const head = [machine.state[HEAD.status]!, machine.state[HEAD.point]!];
    machine.start(procedure);
    this.leaveToLuck();
    if (machine.status === "idle") [machine.state[HEAD.status], machine.state[HEAD.point]] = head as [number, number];
  }

  private expectTruth({ routine, span, subject }: StepOf<"expect">): void {
    if (this.values(routine)[0] !== 0) return;
    const { speaker } = this.history.narrator;
    const found =
      subject &&
      `, because \`${textOf(subject.span)}\` is ${speaker.list(elementOf(subject.result), this.values(subject))}`;
    throw rulesError(span, `this does not hold${found ?? ""}`, UNMET);
  }

  private expectTold({ player, wanted, text, span }: StepOf<"expect told">): void {
    const seat = this.seat(player);
    const lines = this.history
      .view(seat)
      .log.slice(this.logStarts[seat])
      .map((entry) => entry.text);
    const found = lines.find((line) => mentions(line, text));
    if (found !== undefined && !wanted) throw rulesError(span, `${this.name(seat)} is told "${found}"`, UNMET);
    if (found === undefined && wanted)
      throw rulesError(
        span,
        `${this.name(seat)} is not told this`,
        `the last they were told was: ${lines.slice(-4).join(" ") || "nothing"}`,
      );
  }

  /** To know cards is to know every one of them where it lies, and not to know them is to know none. */
  private expectKnown({ player, wanted, cards, span }: StepOf<"expect known">): void {
    const seat = this.seat(player);
    const memory = new Memory(this.program, seat);
    for (const observation of this.history.observations(seat)) memory.observe(observation);
    const asked = query(this.machine, cards, this.pick).filter((card) => card !== 0);
    if (asked.length === 0) throw rulesError(cards.span, `\`${textOf(cards.span)}\` is no card here`, UNMET);
    for (const card of asked) {
      const number = placeOfCard(this.machine, card);
      const place = this.program.layout.places[number];
      if (!place)
        throw rulesError(cards.span, "this is not a card in a zone", "name it by its place, as in `top of deck`");
      const { cards: known, somewhere } = memory.pile(number);
      const isKnown =
        known[positionOf(this.machine, place, card)]?.face === (card & FACE) ||
        (somewhere.length === known.length && somewhere.includes(card & FACE) && (place.seen & (1 << seat)) !== 0);
      const label = this.history.narrator.speaker.label(elementOf(cards.result), card & FACE);
      if (isKnown !== wanted)
        throw rulesError(span, `${this.name(seat)} ${isKnown ? "knows" : "does not know"} where ${label} lies`, UNMET);
    }
  }

  private expectOutcome({ outcome, winners, span }: StepOf<"expect outcome">): void {
    const result = this.machine.status === "over" ? resultOf(this.machine) : undefined;
    if (result?.outcome !== outcome?.id)
      throw rulesError(
        span,
        result ? `the outcome is \`${result.outcome}\`` : `the game has not ended: ${this.situation()}`,
        UNMET,
      );
    const found = result?.winners.map((seat) => seat + 1) ?? [];
    if (
      winners &&
      this.values(winners)
        .sort((a, b) => a - b)
        .join() !== found.join()
    ) {
      throw rulesError(winners.span, `the game was won by ${this.history.narrator.speaker.list(PLAYER, found)}`, UNMET);
    }
  }

  private expectChance({ result, ways, outOf, span }: StepOf<"expect chance">): void {
    this.needChance(span);
    const ids = this.ids([result]);
    const weight = chanceResults(this.machine).reduce(
      (total, each) => total + (ids.includes(each.id) ? each.weight : 0),
      0,
    );
    const [[wanted = 0], [total = 0]] = [this.values(ways), this.values(outOf)];
    if (weight * total !== wanted * chanceSize(this.machine) || total === 0)
      throw rulesError(span, `the chance is ${weight} in ${chanceSize(this.machine)}`, UNMET);
  }

  private take(step: ScenarioStep): void {
    const { machine } = this;
    const { span } = step;
    switch (step.is) {
      case "run":
        return this.runStep(step);
      case "expect":
        return this.expectTruth(step);
      case "picks":
        for (const wanted of step.options) {
          this.leaveToLuck();
          const seat = this.seat(step.player);
          const [options, [id = "none"]] = [this.options(seat, wanted.span), this.ids([wanted])];
          if (!options.includes(id))
            throw this.notAmong(id, options, wanted.span, `one of ${this.name(seat)}'s options`);
          machine.choose(seat, options.indexOf(id));
        }
        return;
      case "chance gives":
        for (const wanted of step.results) {
          this.needChance(wanted.span);
          const [id = "none"] = this.ids([wanted]);
          const entry = chanceEntry(machine, id);
          if (entry === undefined)
            throw this.notAmong(
              id,
              chanceSize(machine) > 10_000 ? [] : chanceResults(machine).map((each) => each.id),
              wanted.span,
              "something that chance can give here",
            );
          machine.settle(entry);
        }
        return;
      case "expect offered": {
        const seat = this.seat(step.player);
        const options = this.options(seat, span);
        if (options.toSorted().join() !== this.ids(step.options).sort().join())
          throw rulesError(span, `${this.name(seat)} is offered ${quotedList(this.spoken(options), "and")}`, UNMET);
        return;
      }
      case "expect asked":
        if ((openChoice(machine, this.seat(step.player)) !== undefined) !== step.wanted)
          throw rulesError(span, `this does not hold: ${this.situation()}`, UNMET);
        return;
      case "clear logs":
        this.logStarts = this.scenario.seats.map((_, seat) => this.history.view(seat).log.length);
        return;
      case "expect told":
        return this.expectTold(step);
      case "expect known":
        return this.expectKnown(step);
      case "expect outcome":
        return this.expectOutcome(step);
      case "expect chance":
        return this.expectChance(step);
    }
  }
}
