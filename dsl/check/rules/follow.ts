import { both, builtin, call, constant, glueRule, run, valueOf, when } from "../../model/builders.ts";
import type { Expression, Statement } from "../../model/program.ts";
import { itemOf, TRUTH } from "../../model/types.ts";
import type { SentenceOf } from "../../syntax/tree.ts";
import type { Checker, Sheet } from "../context/checker.ts";
import { refuse, Scope } from "../context/scope.ts";
import { checkArguments } from "./calls.ts";
import { expect, expectSeveral } from "./expressions.ts";
import { checkBlock } from "./statements.ts";
import { phraseOf, sentencesOf } from "./yaml-values.ts";

/** A row matches if each column named after a `given` lists that value, and its `when` holds. An empty cell matches all. */
function checkRows(checker: Checker, { kind, cells, givens }: Sheet): Statement[] {
  return kind.members.flatMap((member, index) => {
    const id = `${kind.id}.${member.id}`;
    const scope = Scope.of(checker, { id, what: "a table's row" }, "change", givens);
    if (!scope.find("row")) scope.bind("row", constant(member.value, itemOf(kind), member.span));
    const reading = scope.limited("read", "a row's condition");
    let condition: Expression | undefined;
    for (const given of givens) {
      const cell = cells.get(given.id)?.rows[index];
      if (cell)
        condition = both(
          condition,
          builtin(
            "contains",
            [expectSeveral(phraseOf(checker, cell), reading, given.type), valueOf(given)],
            TRUTH,
            cell.span,
          ),
        );
    }
    const [test, effect] = [cells.get("when")?.rows[index], cells.get("then")?.rows[index]];
    if (test) condition = both(condition, expect(phraseOf(checker, test), reading, TRUTH));
    const { span } = member;
    return when(condition, [
      { is: "note", id, span },
      ...(effect ? checkBlock(sentencesOf(checker, effect), scope) : []),
      { is: "return", span },
    ]);
  });
}

export function checkFollow({ table, args, span }: SentenceOf<"follow">, scope: Scope): Statement[] {
  const { checker } = scope;
  const kind = checker.kinds.get(table.text);
  const sheet = kind && checker.sheets.get(kind);
  if (!sheet) {
    checker.noSuch(table, "table", checker.sheets.keys());
    return [{ is: "broken", span }];
  }
  checker.mention(table, sheet.kind);
  if (!sheet.cells.has("then") && sheet.kind.members.length > 0)
    return refuse(scope, table.span, `no row of \`${table.text}\` says what happens`, "give its rows a `then`");
  const values = checkArguments(table, sheet.givens, sheet.untyped, args, scope, span);
  if (!sheet.follow) {
    const routine = glueRule(table.text, sheet.kind.span, { parameters: sheet.givens });
    sheet.follow = routine;
    checker.later(() => (routine.body = checkRows(checker, sheet)));
  }
  return values ? [run(call(sheet.follow, values, span))] : [];
}
