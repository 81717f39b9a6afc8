import type { Procedure } from "../ir/lowered.ts";

export type CallGraph = Map<Procedure, Set<Procedure>>;

function reversed(graph: CallGraph): CallGraph {
  const callers: CallGraph = new Map([...graph.keys()].map((procedure) => [procedure, new Set()]));
  for (const [caller, callees] of graph) for (const callee of callees) callers.get(callee)?.add(caller);
  return callers;
}

/** Gives a flag to every procedure that calls one that has it. */
export function flagCallers(graph: CallGraph, flag: "pauses" | "asks"): void {
  const callers = reversed(graph);
  const flagged = new Set([...graph.keys()].filter((procedure) => procedure[flag]));
  for (const procedure of flagged) {
    procedure[flag] = true;
    for (const caller of callers.get(procedure) ?? []) flagged.add(caller);
  }
}

/** What is left of a graph after taking away, again and again, whatever has no way out. */
function core(graph: CallGraph): Set<Procedure> {
  const back = reversed(graph);
  const exits = new Map([...graph].map(([procedure, next]) => [procedure, next.size]));
  const gone = new Set([...graph.keys()].filter((procedure) => exits.get(procedure) === 0));
  for (const procedure of gone) {
    for (const earlier of back.get(procedure) ?? []) {
      exits.set(earlier, (exits.get(earlier) ?? 0) - 1);
      if (exits.get(earlier) === 0) gone.add(earlier);
    }
  }
  return new Set([...graph.keys()].filter((procedure) => !gone.has(procedure)));
}

/** The procedures that can be called while they are running. */
export function recursive(graph: CallGraph): Procedure[] {
  const [leadsToCycle, comesFromCycle] = [core(graph), core(reversed(graph))];
  return [...leadsToCycle].filter((procedure) => {
    if (!comesFromCycle.has(procedure)) return false;
    const reached = new Set(graph.get(procedure));
    for (const each of reached) for (const next of graph.get(each) ?? []) reached.add(next);
    return reached.has(procedure);
  });
}
