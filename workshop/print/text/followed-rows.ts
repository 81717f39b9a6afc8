import {
  type Expression,
  elementOf,
  type Kind,
  type Member,
  nodesIn,
  type Routine,
  type Type,
  unknownBeforePlay,
} from "../../../dsl/model.ts";
import { capitalised, spaced, textOf } from "../../../dsl/source.ts";
import type { Edition } from "./edition.ts";
import { cellInWords } from "./effect-words.ts";
import { type CheckedRow, rowsIn } from "./routines.ts";

/** A row of a table that is followed, in words. */
export interface FollowedRow {
  member: Member;
  /** What its columns match, such as the cards that it is about. */
  subjects: Member[];
  /** The kinds that the table is given, and of which this row matches any. */
  open: Kind[];
  /** The cards that its `when` singles out. */
  named: Member[];
  /** Whether it always applies to this card, so that no later row can. */
  settles: (card: Member) => boolean;
  text: string;
}

/** The cards, rows or words among some values. */
export function membersOf(type: Type, values: readonly number[]): Member[] {
  return type.is === "item" ? values.flatMap((value) => type.kind.members[value - 1] ?? []) : [];
}

/** A cell that is matched against what the table is given: the cards or words that it lists, or else its values in words. */
function matchOf(edition: Edition, member: Member, given: string, cell: Expression): Member[] | string {
  const type = elementOf(cell.type);
  const heading = capitalised(spaced(edition.noun(`${member.kind.id}.${given}`)));
  if (unknownBeforePlay(cell)) return `${heading}: ${edition.asWritten(member, textOf(cell.span))}.`;
  const values = edition.constants.list(cell);
  if (type.is === "item") return membersOf(type, values);
  return `${heading}: ${values.map((value) => edition.speaker.label(type, value)).join(", ")}.`;
}

function rowOf(edition: Edition, { parameters }: Routine, { member, condition, steps }: CheckedRow): FollowedRow {
  const nodes = condition ? nodesIn([condition]) : [];
  const givens = parameters.filter(({ id }) => edition.cell(member, id));
  // The columns are tested first, in the order that they are given.
  const tests = nodes.flatMap((node) =>
    node.is === "builtin" && node.name === "contains" ? node.args.slice(0, 1) : [],
  );
  const matches = givens.flatMap(({ id }, at) => (tests[at] ? [matchOf(edition, member, id, tests[at])] : []));
  const compared = nodesIn(nodes.filter((node) => node.is === "compare" && node.operator === "is"));
  const named = compared.flatMap((node) => (node.is === "constant" ? membersOf(node.type, [node.value]) : []));
  const plainly = (): string => {
    const effect = cellInWords(edition, member, "then", steps).join(" ") || edition.words.nothingHappens;
    const test = edition.cell(member, "when") && edition.asWritten(member, edition.cellText(member, "when"));
    return test ? `${edition.words.when(test)}: ${effect}` : effect;
  };
  return {
    member,
    subjects: matches.filter((match) => typeof match !== "string").flat(),
    open: parameters.flatMap((given) => (given.type.is === "item" && !givens.includes(given) ? [given.type.kind] : [])),
    named: named.filter(({ kind }) => kind.is === "cards"),
    settles: (card) =>
      !edition.cell(member, "when") && matches.every((match) => typeof match !== "string" && match.includes(card)),
    text: [
      ...matches.filter((match) => typeof match === "string"),
      edition.about(member, member.value) || plainly(),
    ].join(" "),
  };
}

export function rowsFollowedBy(edition: Edition, kind: Kind, table: Routine): FollowedRow[] {
  return rowsIn(kind, table)
    .filter(({ member }) => !edition.isLeftOut(`${kind.id}.${member.id}.about`))
    .map((row) => rowOf(edition, table, row));
}
