import type { Scenario, ScenarioStep, Wanted } from "../../../dsl/model/game.ts";
import type { Routine } from "../../../dsl/model/program.ts";
import { elementOf, isCard } from "../../../dsl/model/types.ts";
import { type RulesError, rulesError } from "../../../dsl/source/diagnostic.ts";
import { type Span, textOf } from "../../../dsl/source/spans.ts";
import { quotedList, suggestion } from "../../../dsl/source/wording.ts";
import { HEAD, maskOf } from "../../../interpreter/ir/layout.ts";
import type { Procedure, Program } from "../../../interpreter/ir/lowered.ts";
import { Machine } from "../../../interpreter/reference/machine.ts";
import { query } from "../../../interpreter/reference/queries.ts";
import { chanceEntry, chanceResults, chanceSize } from "../../../interpreter/runtime/chance.ts";
import { firstWaiting, openChoice, optionForCard } from "../../../interpreter/runtime/decisions.ts";
import { CHANCE_STREAM, Stream } from "../../../interpreter/runtime/random.ts";
import { resultOf } from "../../../interpreter/runtime/results.ts";
import { idOf, seatOfId } from "../../../interpreter/text/ids.ts";
import { History } from "../../../interpreter/view/history.ts";

export const UNMET = "either the rules or this line should change";

export type Expectation = ScenarioStep & { is: `expect${string}` };

function isExpectation(step: ScenarioStep): step is Expectation {
  return step.is.startsWith("expect");
}

/** One run of a scenario. A step that fails throws a RulesError that points at it. */
export class ScenarioRun {
  readonly history: History;
  /** How often chance was left to luck. */
  draws = 0;
  logStarts: number[] = [];
  readonly machine: Machine;
  private readonly luck: Stream;

  constructor(
    readonly program: Program,
    private readonly scenario: Scenario,
    seed: number,
    attempt: number,
  ) {
    this.history = new History(program, { names: scenario.seats });
    this.machine = new Machine(program, this.history.sink).reset();
    this.luck = new Stream(seed, attempt, CHANCE_STREAM);
  }

  run(check: (run: ScenarioRun, step: Expectation) => void): void {
    for (const step of this.scenario.steps) {
      if (step.is !== "chance gives" && step.is !== "expect chance") this.leaveToLuck();
      if (isExpectation(step)) check(this, step);
      else this.take(step);
    }
  }

  readonly pick = (size: number): number => this.luck.below(size, this.draws++);

  private leaveToLuck(): void {
    while (this.machine.status === "chance") this.machine.settle(this.pick(chanceSize(this.machine)));
  }

  values(routine: Routine): number[] {
    return query(this.machine, routine, this.pick).map((value) => value & maskOf(routine.result));
  }

  seat(player: Routine): number {
    const [value = 0] = this.values(player);
    if (value === 0)
      throw rulesError(player.span, `\`${textOf(player.span)}\` is nobody here`, "name one of the scenario's players");
    return value - 1;
  }

  ids(wanted: readonly Wanted[]): string[] {
    return wanted.flatMap((each) =>
      each.is === "word"
        ? each.word
        : this.values(each.value).map((value) => idOf(elementOf(each.value.result), value)),
    );
  }

  name(seat: number): string {
    return this.scenario.seats[seat]?.toLowerCase() ?? "";
  }

  /** Ids as the scenario would write them. */
  spoken(ids: readonly string[]): string[] {
    return ids.map((id) => {
      const seat = seatOfId(id);
      return seat === undefined ? id : this.name(seat);
    });
  }

  situation(): string {
    const seat = firstWaiting(this.machine);
    if (seat >= 0) return `${this.name(seat)} has to choose \`${openChoice(this.machine, seat)?.id}\``;
    return this.machine.status === "over"
      ? `the game has ended with \`${resultOf(this.machine).outcome}\``
      : "the last step has run to its end";
  }

  options(seat: number, span: Span): string[] {
    if (!openChoice(this.machine, seat))
      throw rulesError(span, `${this.name(seat)} has nothing to choose: ${this.situation()}`, UNMET);
    return this.history.decision(seat).options.map((option) => option.id);
  }

  needChance(span: Span): void {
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
  private runStep({ routine, span }: ScenarioStep & { is: "run" }): void {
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

  private take(step: Exclude<ScenarioStep, Expectation>): void {
    const { machine } = this;
    switch (step.is) {
      case "run":
        return this.runStep(step);
      case "picks":
        for (const wanted of step.options) {
          this.leaveToLuck();
          const seat = this.seat(step.player);
          const [options, [id = "none"]] = [this.options(seat, wanted.span), this.ids([wanted])];
          if (!options.includes(id))
            throw this.notAmong(id, options, wanted.span, `one of ${this.name(seat)}'s options`);
          const isCardOnTable = wanted.is === "value" && isCard(wanted.value.result) && options.includes(`${id}#2`);
          const exact = isCardOnTable ? optionForCard(machine, seat, query(machine, wanted.value)[0] ?? 0) : -1;
          machine.choose(seat, exact >= 0 ? exact : options.indexOf(id));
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
      case "clear logs":
        this.logStarts = this.scenario.seats.map((_, seat) => this.history.view(seat).log.length);
        return;
    }
  }
}
