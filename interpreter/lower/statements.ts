import type { Expression, Statement, StatementOf } from "../../dsl/model.ts";
import { HEAD } from "../ir/layout.ts";
import type { Term } from "../ir/lowered.ts";
import { ALL_SEEING, everyone } from "../ir/observations.ts";
import { TURNS } from "../runtime/runaway.ts";
import type { Builder } from "./builder.ts";
import { lowerChoice } from "./choices.ts";
import { copied, copyInto, listIn, viewOf, viewOfSlot, walk } from "./lists.ts";
import { lowerMove, lowerShow } from "./piles.ts";
import { fault } from "./runtime-checks.ts";
import { literal, load, lookUp, operate } from "./terms.ts";
import { comparable, emitCall, lowerCall, lowerHoles, lowerOperands, lowerValue, variableIndex } from "./values.ts";

export function lowerBlock(builder: Builder, statements: readonly Statement[]): void {
  builder.scoped(() => {
    for (const statement of statements) {
      const declares = statement.is === "let" || statement.is === "choose";
      if (declares) lowerStatement(builder, statement);
      else builder.scoped(() => lowerStatement(builder, statement));
    }
  });
}

export function seatBit(builder: Builder, player: Term): Term {
  return lookUp(
    Array.from({ length: builder.layout.players + 1 }, (_, each) => (1 << each) >> 1),
    player,
  );
}

function seatBits(builder: Builder, players: Expression): Term {
  const bits = builder.set(builder.scalar(), 0);
  walk(builder, players, { ordered: false }, (player) =>
    builder.set(bits, operate("|", load(bits), seatBit(builder, player))),
  );
  return builder.final(bits);
}

export function lowerAudience(builder: Builder, players: Expression | undefined): Term {
  return players ? operate("|", seatBits(builder, players), ALL_SEEING) : literal(everyone(builder.layout.players));
}

function lowerLet(builder: Builder, { local, value, span }: StatementOf<"let">): void {
  if (value.type.is === "list") {
    const view = viewOf(builder, value);
    const capacity = Math.max(view.capacity, local.changes ? builder.layout.defaultList : 0);
    copyInto(builder, builder.bind(local, capacity), view, span);
  } else {
    const term = lowerValue(builder, value);
    builder.set(builder.bind(local), term);
  }
}

function lowerSet(builder: Builder, { target, value, span }: StatementOf<"set">): void {
  if (target.is === "variable") {
    const [variable, place] = variableIndex(builder, target);
    const index = builder.keep(place);
    const [operand = literal(0)] = lowerOperands(builder, [value]);
    builder.emit({ is: "assign", variable, index, value: operand, span });
  } else if (value.type.is === "list") {
    copyInto(builder, builder.slotOf(target.local), viewOfSlot(listIn(builder, value)), span);
  } else {
    builder.set(builder.slotOf(target.local), lowerValue(builder, value));
  }
}

function inLoop(builder: Builder, label: number, body: readonly Statement[]): void {
  const outer = builder.loop;
  builder.loop = label;
  lowerBlock(builder, body);
  builder.loop = outer;
}

/** A loop goes through the list as it was when the loop began. */
function lowerFor(builder: Builder, { local, source, body, span }: StatementOf<"for">): void {
  const live = viewOf(builder, source);
  const view = live.mayChange ? viewOfSlot(copied(builder, live, span)) : live;
  builder.count(view.length, span, (index, label) => {
    builder.set(builder.bind(local), view.item(index));
    inLoop(builder, label, body);
  });
}

function lowerWhile(builder: Builder, { condition, body, span }: StatementOf<"while">): void {
  const label = builder.label();
  const turns = builder.layout.allocate(TURNS.size, span);
  builder.lowering.openLoops.push({ turns, span });
  const steps = builder.block(() => {
    builder.when(operate("is", lowerValue(builder, condition), 0), () => builder.emit({ is: "break", label }));
    inLoop(builder, label, body);
  });
  builder.emit({ is: "loop", label, turns, body: steps, span });
}

function lowerReturn(builder: Builder, { value, span }: StatementOf<"return">): void {
  const { result } = builder.procedure;
  if (value?.type.is === "list") {
    const view = viewOf(builder, value);
    result.size = Math.max(result.size, view.capacity + 1);
    copyInto(builder, result, view, span);
  } else if (value) {
    builder.set(result, lowerValue(builder, value));
  }
  builder.emit({ is: "return" });
}

function lowerStatement(builder: Builder, statement: Statement): void {
  const { lowering, layout } = builder;
  const { span } = statement;
  switch (statement.is) {
    case "let":
      return lowerLet(builder, statement);
    case "set":
      return lowerSet(builder, statement);
    case "do":
      return void lowerCall(builder, statement.value);
    case "if":
      return builder.when(
        lowerValue(builder, statement.condition),
        () => lowerBlock(builder, statement.body),
        () => lowerBlock(builder, statement.otherwise),
      );
    case "cases": {
      const on = comparable(builder, statement.on);
      const cases = statement.cases.map(({ values, body }) => ({
        values,
        body: builder.block(() => lowerBlock(builder, body)),
      }));
      return builder.emit({ is: "cases", on, cases });
    }
    case "for":
      return lowerFor(builder, statement);
    case "while":
      return lowerWhile(builder, statement);
    case "break":
      return builder.emit({ is: "break", label: builder.loop });
    case "return":
      return lowerReturn(builder, statement);
    case "end":
      builder.set({ at: HEAD.winners, size: 1 }, seatBits(builder, statement.winners));
      builder.set({ at: HEAD.outcome, size: 1 }, lowering.game.outcomes.indexOf(statement.outcome));
      emitCall(builder, lowering.measuring(), [], span);
      return builder.emit({ is: "end", span });
    case "fail":
      return builder.emit({ is: "fail", fault: fault(span, statement.message(layout.players), statement.hint) });
    case "move":
      return lowerMove(builder, statement);
    case "shuffle":
      return builder.emit({ is: "shuffle", place: lowerValue(builder, statement.zone), span });
    case "show":
      return lowerShow(builder, statement, () => lowerAudience(builder, statement.audience));
    case "say": {
      const audience = lowerAudience(builder, statement.audience);
      const message = lowering.messageNumbers.get(statement.text.message) ?? 0;
      return builder.emit({ is: "say", message, args: lowerHoles(builder, statement.text.args), audience, span });
    }
    case "choose":
      return lowerChoice(builder, statement);
    case "note":
      return builder.emit({ is: "note", note: lowering.notes.push(statement.id) - 1, span });
    case "broken":
      throw new Error("a game with errors cannot be lowered");
  }
}
