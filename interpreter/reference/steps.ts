import { itemsAt, rank, reverse, rotate, takeOut } from "../../dsl/model.ts";
import { HEAD, STATUS } from "../ir/layout.ts";
import type { Program, Step } from "../ir/lowered.ts";
import { ALL_SEEING, everyone } from "../ir/observations.ts";
import { offer, report } from "../runtime/decisions.ts";
import { keepDistinct } from "../runtime/execution.ts";
import { noteAnswer, noteMessage } from "../runtime/journal.ts";
import { keepShown, moveCard, show, shuffle } from "../runtime/piles.ts";
import { assign, assignList } from "../runtime/variables.ts";
import { callCode, observedOperands } from "./calls.ts";
import { branching, type Code, effect, GO_ON, HALT, plain, RETURN, sequence } from "./code.ts";
import { forCode, loopCode } from "./loops.ts";
import { chanceCode, fixCode, waitCode } from "./pauses.ts";
import { faulted, readerOf } from "./terms.ts";

/** Makes each step of a program into a small function. They hold the rules only: all that changes is in the state. */
export function prepare(program: Program): Code[] {
  const { game, players } = program;
  const bodies: Code[] = [];
  const block = (steps: readonly Step[]): Code => sequence(steps.map(codeOf));

  function codeOf(step: Step): Code {
    switch (step.is) {
      case "set": {
        const [{ at }, value] = [step.slot, readerOf(step.value)];
        return plain(({ state }) => {
          state[at] = value(state);
          return GO_ON;
        });
      }
      case "assign": {
        const { variable, value, span } = step;
        const index = readerOf(step.index);
        if (value.is === "list")
          return effect((exec) => assignList(exec, variable, index(exec.state), value.list.at, span));
        const read = readerOf(value);
        return effect((exec) => assign(exec, variable, index(exec.state), read(exec.state), span));
      }
      case "push": {
        const [{ at, size }, value] = [step.list, readerOf(step.value)];
        return plain(({ state }) => {
          const item = value(state);
          if (state[at]! + 1 >= size) throw faulted(step.fault);
          state[at + ++state[at]!] = item;
          return GO_ON;
        });
      }
      case "copy": {
        const [{ at, size }, offset, length] = [step.list, readerOf(step.offset), readerOf(step.length)];
        return plain(({ state }) => {
          const [from, count] = [step.base.at + offset(state), length(state)];
          if (count >= size) throw faulted(step.fault);
          for (let index = 0; index < count; index++) state[at + 1 + index] = state[from + index]!;
          state[at] = count;
          return GO_ON;
        });
      }
      case "reverse":
        return effect(({ state }) => reverse(state, step.list.at));
      case "rotate": {
        const value = readerOf(step.value);
        return effect(({ state }) => rotate(state, step.list.at, value(state), step.mask));
      }
      case "put": {
        const [index, value] = [readerOf(step.index), readerOf(step.value)];
        return effect(({ state }) => (state[step.list.at + 1 + index(state)] = value(state)));
      }
      case "distinct":
        return effect((exec) => {
          if (step.copied) reverse(exec.state, step.list.at);
          keepDistinct(exec, step.list.at, step.mask === "cards" ? 0 : step.mask);
          if (step.copied) reverse(exec.state, step.list.at);
        });
      case "take out": {
        const value = readerOf(step.value);
        return effect(({ state }) => takeOut(state, step.list.at, value(state), step.mask));
      }
      case "rank":
        return effect(({ state }) => rank(state, step.list.at, step.keys.at, step.keep));
      case "if": {
        const [condition, body, otherwise] = [readerOf(step.condition), block(step.body), block(step.otherwise)];
        const [yes, no] = [body.run, otherwise.run];
        return branching([body, otherwise], (exec) => (condition(exec.state) !== 0 ? yes(exec) : no(exec)));
      }
      case "cases": {
        const on = readerOf(step.on);
        const codes = step.cases.map(({ body }) => block(body));
        const byValue = new Map(
          step.cases.flatMap(({ values }, index) => values.map((value) => [value, codes[index]])),
        );
        return branching(codes, (exec) => byValue.get(on(exec.state))?.run(exec) ?? GO_ON);
      }
      case "for":
        return forCode(step, block(step.body));
      case "loop":
        return loopCode(step, block(step.body));
      case "break":
        return plain(() => step.label);
      case "return":
        return plain(() => RETURN);
      case "call":
        return callCode(step, bodies);
      case "chance":
        return chanceCode(step);
      case "fix":
        return fixCode(step);
      case "wait":
        return waitCode(step);
      case "fail":
        return plain(() => {
          throw faulted(step.fault);
        });
      case "move": {
        const [card, from, to] = [readerOf(step.card), readerOf(step.from), readerOf(step.to)];
        const [depth, seenBy] = [readerOf(step.depth), readerOf(step.depthSeenBy)];
        return effect((exec) => {
          const { state } = exec;
          moveCard(exec, card(state), {
            kind: step.kind,
            source: from(state),
            target: to(state),
            depth: depth(state),
            depthSeenBy: seenBy(state),
            span: step.span,
          });
        });
      }
      case "shuffle": {
        const place = readerOf(step.place);
        return effect((exec) => shuffle(exec, place(exec.state), step.span));
      }
      case "show": {
        const audience = readerOf(step.audience);
        return effect((exec) => {
          const { state, sink } = exec;
          if (program.layout.knowledge) keepShown(exec, itemsAt(state, step.cards.at), audience(state));
          if (sink) show(exec, step.kind, itemsAt(state, step.cards.at), audience(state), step.span);
        });
      }
      case "say": {
        const [args, audience] = [
          observedOperands(step.args, game.messages[step.message]?.holes ?? []),
          readerOf(step.audience),
        ];
        return effect((exec) => {
          const { state, sink } = exec;
          if (program.layout.journal) noteMessage(exec, step.message, audience(state), args(state));
          sink?.({ event: "say", id: step.message, args: args(state) }, audience(state), step.span);
        });
      }
      case "offer": {
        const [player, words] = [readerOf(step.player), readerOf(step.words)];
        const prompt = observedOperands(step.prompt, game.choices[step.choice]?.prompt?.holes ?? []);
        return effect((exec) => offer(exec, step, player(exec.state) - 1, words(exec.state), prompt));
      }
      case "report": {
        const [player, confidants] = [readerOf(step.player), readerOf(step.confidants)];
        return effect((exec) => {
          const [seat, told] = [player(exec.state) - 1, confidants(exec.state)];
          if (program.layout.journal) noteAnswer(exec, step.choice, seat, told);
          report(exec, step.choice, seat, told, step.span);
        });
      }
      case "end":
        return plain(({ state, sink }) => {
          state[HEAD.status] = STATUS.over;
          sink?.(
            { event: "end", id: state[HEAD.outcome]!, args: [state[HEAD.winners]!] },
            everyone(players),
            step.span,
          );
          return HALT;
        });
      case "note":
        return effect(({ sink }) => sink?.({ event: "note", id: step.note, args: [] }, ALL_SEEING, step.span));
    }
  }

  for (const procedure of program.procedures) bodies[procedure.index] = block(procedure.body);
  return bodies;
}
