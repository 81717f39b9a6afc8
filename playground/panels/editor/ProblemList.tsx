import type { JSX } from "preact";
import { quickFixes, withFix } from "../../../dsl/editor.ts";
import { capitalised, counted, type Diagnostic, fileName, isWorkbook } from "../../../dsl/source.ts";
import { TextWithCode } from "../../ui/TextWithCode.tsx";
import { edited, isReadOnly, reveal, setText, watch } from "../../workspace/state.ts";
import { trialGames } from "./checking.ts";
import { problems } from "./problems.ts";

function Problem({ found }: { found: Diagnostic }): JSX.Element {
  const { severity, message, hint, file, line, column } = found;
  const text = edited.value.texts[file] ?? "";
  const fixes = isReadOnly(file) || isWorkbook(file) ? [] : quickFixes(found, text);
  const game = trialGames.get(found);
  return (
    <li class={`editor-problem ${severity}`}>
      <button type="button" class="editor-problem-words" onClick={() => reveal(found)}>
        <span class="visually-hidden">{severity}: </span>
        <span>
          <TextWithCode text={capitalised(message)} />
        </span>
        <span class="editor-problem-hint">
          <TextWithCode text={capitalised(hint)} />{" "}
          <span class="editor-problem-place">
            {fileName(file)}, line {line}
          </span>
        </span>
      </button>
      {fixes.map((fix) => (
        <button
          key={fix.text}
          type="button"
          class="button small"
          onClick={() => {
            setText(file, withFix(text, fix));
            reveal({ file, line, column: column + fix.text.length });
          }}
        >
          {fix.title}
        </button>
      ))}
      {game && (
        <button
          type="button"
          class="button small"
          onClick={() => watch(game.record, game.rules, "A game in which your rules went wrong")}
        >
          Watch it happen
        </button>
      )}
    </li>
  );
}

export function ProblemList(): JSX.Element {
  const groups = ["error", "warning"].map((noun) => ({
    noun,
    found: problems.value.filter(({ severity }) => severity === noun),
  }));
  const counts = groups.flatMap(({ noun, found }) => (found.length > 0 ? counted(found.length, noun) : []));
  return (
    <section class="editor-problems vstack" aria-label="Problems">
      <header>
        <span role="status" class="eyebrow">
          {counts.join(" and ") || "No problems"}
        </span>
        <span class="editor-keys muted">
          <kbd>Ctrl</kbd>+<kbd>Space</kbd> suggests · <kbd>Tab</kbd> accepts · <kbd>F12</kbd> finds a name
        </span>
      </header>
      <ul class="plain-list">
        {groups
          .flatMap(({ found }) => found)
          .map((found, index) => (
            <Problem key={index} found={found} />
          ))}
      </ul>
    </section>
  );
}
