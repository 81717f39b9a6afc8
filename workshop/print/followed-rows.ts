import type { Kind, Member } from "../../dsl/game.ts";
import type { Routine, Statement } from "../../dsl/program.ts";
import { textOf } from "../../dsl/source.ts";
import { type Node, nodesIn } from "../contents/nodes.ts";
import type { Edition } from "./edition.ts";
import { followedKind } from "./outline.ts";
import { callsIn } from "./reach.ts";

/** A row of a table that is followed, in words. */
export interface FollowedRow {
  member: Member;
  /** What its columns match, such as the cards that it is about. */
  subjects: Member[];
  /** The cards that its `when` singles out. */
  named: Member[];
  text: string;
}

function membersIn(nodes: readonly Node[]): Member[] {
  return nodesIn(nodes).flatMap((node) =>
    node.is === "constant" && node.type.is === "item" ? (node.type.kind.members[node.value - 1] ?? []) : [],
  );
}

/** Some steps in words: by the description of the rule that they run, or else as they are written. */
export function stepsInWords(edition: Edition, steps: readonly Statement[]): string {
  const written = steps.filter((step) => step.is !== "note" && (step.is !== "return" || step.value));
  const calls = callsIn(written).filter((routine) => routine.is === "rule" || written[0]?.is === "return");
  return (
    (written.length === 1 ? edition.firstDescription(calls) : undefined) ??
    [...new Set(written.map(({ span }) => textOf(span)))].join("; ")
  );
}

function rowOf(edition: Edition, member: Member, steps: Statement[], condition?: Node): FollowedRow {
  const nodes = condition ? nodesIn([condition]) : [];
  const matches = nodes.flatMap((node) =>
    node.is === "builtin" && node.name === "contains" && node.args[1]?.is === "local" ? node.args.slice(0, 1) : [],
  );
  const singled = nodes.filter((node) => node.is === "compare" && node.operator === "is");
  // The columns are tested first, so a `when` is the last part of the whole.
  const last = condition?.is === "and" && matches.length > 0 ? condition.right : condition;
  const test = last && !(last.is === "builtin" && matches.some((match) => match === last.args[0])) ? last : undefined;
  const plainly = [test && edition.words.when(textOf(test.span)), stepsInWords(edition, steps)];
  return {
    member,
    subjects: membersIn(matches),
    named: membersIn(singled).filter(({ kind }) => kind.is === "cards"),
    text: edition.about(member, member.value) || plainly.filter(Boolean).join(": "),
  };
}

export function rowsFollowedBy(edition: Edition, kind: Kind, { body }: Routine): FollowedRow[] {
  return body.flatMap((step, at) => {
    // A row with no condition stands in the body itself, from its note to its `return`.
    const rest = step.is === "if" ? step.body : body.slice(at);
    const [note] = rest;
    const member = note?.is === "note" ? kind.byId.get(note.id.slice(kind.id.length + 1)) : undefined;
    const steps = rest.slice(
      0,
      rest.findIndex(({ is }) => is === "return"),
    );
    return member ? [rowOf(edition, member, steps, step.is === "if" ? step.condition : undefined)] : [];
  });
}

export function followedRows(edition: Edition): FollowedRow[] {
  return edition.reached.flatMap((routine) => {
    const kind = followedKind(edition.game, routine);
    return kind ? rowsFollowedBy(edition, kind, routine) : [];
  });
}
