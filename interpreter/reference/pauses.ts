import { HEAD, PILE, STATUS } from "../ir/layout.ts";
import type { ChanceSite, StepOf } from "../ir/lowered.ts";
import { chanceValue } from "../runtime/chance.ts";
import type { Execution } from "../runtime/execution.ts";
import { fixCard, unfixed } from "../runtime/piles.ts";
import { CHANCE_COST } from "../runtime/runaway.ts";
import { type Code, GO_ON, HALT } from "./code.ts";
import { spend } from "./loops.ts";
import { readerOf } from "./terms.ts";

export function waitCode({ point }: StepOf<"wait">): Code {
  const run = ({ state }: Execution): number => {
    if (state[HEAD.waiting] === 0) return GO_ON;
    state[HEAD.status] = STATUS.deciding;
    state[HEAD.point] = point;
    return HALT;
  };
  return { run, points: [point], resume: () => GO_ON };
}

/** Sets out chance's entries, and says whether to wait: a single entry is simply taken. */
function callOnChance(
  exec: Execution,
  { site, point }: StepOf<"chance" | "fix">,
  at: number,
  low: number,
  size: number,
): boolean {
  const { state } = exec;
  state[HEAD.chanceAt] = at;
  state[HEAD.chanceLow] = low;
  state[HEAD.chancePick] = 0;
  if (size === 1) return false;
  spend(exec, CHANCE_COST, (exec.program.chanceSites[site] as ChanceSite).span);
  state[HEAD.chanceSite] = site;
  state[HEAD.chanceSize] = size;
  state[HEAD.status] = STATUS.chance;
  state[HEAD.point] = point;
  return true;
}

export function chanceCode(step: StepOf<"chance">): Code {
  const { from, result } = step;
  const at = "at" in from ? from.at + 1 : 0;
  const low = readerOf("at" in from ? { is: "constant", value: 0 } : from.low);
  const size = readerOf("at" in from ? { is: "slot", slot: from } : from.count);
  const take = (exec: Execution): number => {
    exec.state[result.at] = chanceValue(exec, exec.state[HEAD.chancePick]!);
    return GO_ON;
  };
  return {
    run: (exec) => (callOnChance(exec, step, at, low(exec.state), size(exec.state)) ? HALT : take(exec)),
    points: [step.point],
    resume: take,
  };
}

export function fixCode(step: StepOf<"fix">): Code {
  const [number, count] = [readerOf(step.place), readerOf(step.count)];
  const run = (exec: Execution): number => {
    const { state } = exec;
    const place = exec.program.layout.place(number(state));
    const size = unfixed(state, place, step.end, count(state));
    if (size === 0) return GO_ON;
    return callOnChance(exec, step, place.at + PILE.cards + state[place.at + PILE.bagStart]!, 0, size)
      ? HALT
      : resume(exec);
  };
  const resume = (exec: Execution): number => {
    fixCard(exec.state, exec.program.layout.place(number(exec.state)), step.end, exec.state[HEAD.chancePick]!);
    return run(exec);
  };
  return { run, points: [step.point], resume };
}
