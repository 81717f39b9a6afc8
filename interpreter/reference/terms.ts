import { ARITHMETIC, calculated, neighbour } from "../../dsl/model.ts";
import { LARGEST_NUMBER, type RulesError, rulesError } from "../../dsl/source.ts";
import type { Fault, Term } from "../ir/lowered.ts";
import type { Operation } from "../ir/operations.ts";

/** A term, ready to be read from any state. */
export type Reader = (state: Int32Array) => number;

export function faulted(fault: Fault, value = 0): RulesError {
  return rulesError(fault.span, ...fault.explain(value));
}

/** These are `MEANINGS` written out, since V8 cannot inline a function that is looked up in a table. */
const OPERATIONS: Record<Operation, (left: Reader, right: Reader) => Reader> = {
  is: (left, right) => (state) => (left(state) === right(state) ? 1 : 0),
  "is not": (left, right) => (state) => (left(state) !== right(state) ? 1 : 0),
  "<": (left, right) => (state) => (left(state) < right(state) ? 1 : 0),
  "<=": (left, right) => (state) => (left(state) <= right(state) ? 1 : 0),
  ">": (left, right) => (state) => (left(state) > right(state) ? 1 : 0),
  ">=": (left, right) => (state) => (left(state) >= right(state) ? 1 : 0),
  "+": (left, right) => (state) => (left(state) + right(state)) | 0,
  "-": (left, right) => (state) => (left(state) - right(state)) | 0,
  "*": (left, right) => (state) => Math.imul(left(state), right(state)),
  "&": (left, right) => (state) => left(state) & right(state),
  "|": (left, right) => (state) => left(state) | right(state),
  "^": (left, right) => (state) => left(state) ^ right(state),
  ">>": (left, right) => (state) => left(state) >> right(state),
  min: (left, right) => (state) => Math.min(left(state), right(state)),
  max: (left, right) => (state) => Math.max(left(state), right(state)),
};

export function readerOf(term: Term): Reader {
  switch (term.is) {
    case "constant": {
      const { value } = term;
      return () => value;
    }
    case "slot": {
      const { at } = term.slot;
      return (state) => state[at]!;
    }
    case "read": {
      const [{ at }, offset] = [term.base, readerOf(term.offset)];
      return (state) => state[at + offset(state)]!;
    }
    case "table": {
      const [values, index] = [term.values, readerOf(term.index)];
      return (state) => values[index(state)]!;
    }
    case "operate":
      return OPERATIONS[term.operator](readerOf(term.left), readerOf(term.right));
    case "calculate": {
      const [left, right, { operator, span }] = [readerOf(term.left), readerOf(term.right), term];
      const calculate = ARITHMETIC[operator];
      return (state) => {
        const result = calculate(left(state), right(state));
        return Math.abs(result) <= LARGEST_NUMBER ? result | 0 : calculated(operator, left(state), right(state), span);
      };
    }
    case "if": {
      const [condition, yes, no] = [readerOf(term.condition), readerOf(term.yes), readerOf(term.no)];
      return (state) => (condition(state) !== 0 ? yes(state) : no(state));
    }
    case "within": {
      const [read, low, high] = [readerOf(term.value), term.low, readerOf(term.high)];
      return (state) => {
        const value = read(state);
        if (value >= low && value <= high(state)) return value;
        throw faulted(term.fault, value);
      };
    }
    case "neighbour": {
      const value = readerOf(term.value);
      return (state) => neighbour(state, term.list.at, value(state), term.step, term.ring, term.mask);
    }
  }
}
