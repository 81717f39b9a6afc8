import { elementOf, isCard, type Routine, type Scenario, type ScenarioStep, type Wanted } from "../../../dsl/model.ts";
import { quotedList, type RulesError, rulesError, type Span, suggestion, textOf } from "../../../dsl/source.ts";
import {
  CHANCE_STREAM,
  chanceEntry,
  chanceResults,
  chanceSize,
  firstWaiting,
  HEAD,
  Machine,
  maskOf,
  openChoice,
  optionForCard,
  type Procedure,
  type Program,
  query,
  resultOf,
  Stream,
} from "../../../interpreter/runtime.ts";
import { History, idOf, seatOfId } from "../../../interpreter/view.ts";

export const UNMET = "either the rules or this line should change";

/** For a line of a scenario that the game does not bear out. */
export function unmet(span: Span, found: string): RulesError {
  return rulesError(span, found, UNMET);
}

export type StepOf<Is extends ScenarioStep["is"]> = ScenarioStep & { is: Is };

/** One run of a scenario. A step that fails throws a RulesError that points at it. */
export class ScenarioRun {
  readonly history: History;
  /** How many random numbers it has drawn. */
  draws = 0;
  logStarts: number[] = [];
  readonly machine: Machine;
  private readonly random: Stream;

  constructor(
    readonly program: Program,
    private readonly scenario: Scenario,
    seed: number,
    attempt: number,
  ) {
    this.history = new History(program, { names: scenario.seats });
    this.machine = new Machine(program, this.history.sink).reset();
    this.random = new Stream(seed, attempt, CHANCE_STREAM);
  }

  readonly pick = (size: number): number => this.random.below(size, this.draws++);

  resolveChance(): void {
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
  asWritten(ids: readonly string[]): string[] {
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
      throw unmet(span, `${this.name(seat)} has nothing to choose: ${this.situation()}`);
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
    const [word = "", ...others] = this.asWritten([id, ...ids]);
    const hint = suggestion(word, others, `there is ${quotedList(others, "and")}`);
    return rulesError(span, `\`${word}\` is not ${what}`, hint);
  }

  /** A step that asks nobody can run while the game waits, because none of the rules that are waiting can be part of it. */
  runStep({ routine, span }: StepOf<"run">): void {
    const { machine } = this;
    const procedure = this.program.entries.get(routine) as Procedure;
    const before = machine.status;
    if (before === "idle") return void machine.start(procedure);
    const hint = before === "over" ? UNMET : "answer first, with `picks`";
    if (procedure.asks) throw rulesError(span, `this cannot run yet: ${this.situation()}`, hint);
    const head = [machine.state[HEAD.status]!, machine.state[HEAD.point]!];
    machine.start(procedure);
    this.resolveChance();
    if (machine.status === "idle") [machine.state[HEAD.status], machine.state[HEAD.point]] = head as [number, number];
  }

  choose(player: Routine, wanted: Wanted): void {
    const { machine } = this;
    this.resolveChance();
    const seat = this.seat(player);
    const [options, [id = "none"]] = [this.options(seat, wanted.span), this.ids([wanted])];
    if (!options.includes(id)) throw this.notAmong(id, options, wanted.span, `one of ${this.name(seat)}'s options`);
    const isCardOnTable = wanted.is === "value" && isCard(wanted.value.result) && options.includes(`${id}#2`);
    const exact = isCardOnTable ? optionForCard(machine, seat, query(machine, wanted.value)[0] ?? 0) : -1;
    machine.choose(seat, exact >= 0 ? exact : options.indexOf(id));
  }

  fixChance(wanted: Wanted): void {
    const { machine } = this;
    this.needChance(wanted.span);
    const [id = "none"] = this.ids([wanted]);
    const entry = chanceEntry(machine, id);
    if (entry !== undefined) return machine.settle(entry);
    const possible = chanceSize(machine) > 10_000 ? [] : chanceResults(machine).map((each) => each.id);
    throw this.notAmong(id, possible, wanted.span, "something that chance can give here");
  }

  clearLogs(): void {
    this.logStarts = this.scenario.seats.map((_, seat) => this.history.view(seat).log.length);
  }
}
