import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { capitalised, counted, quotedList } from "../../../dsl/source.ts";
import type { Printout } from "../../../workshop/print.ts";
import { Checkbox, Segmented, Select } from "../../ui/controls.tsx";
import { TextWithCode } from "../../ui/TextWithCode.tsx";
import { RuleLink } from "../../workspace/RuleLink.tsx";
import { baseName, players } from "../../workspace/state.ts";
import { CardOptions } from "./CardOptions.tsx";
import { progress, savePages } from "./downloads.ts";
import { Preview } from "./Preview.tsx";
import { comparedWith, frontsOnly, isBusy, isForAnyNumber, onlyChanged, paper, printout } from "./state.ts";
import "./print.css";

const LABELS = { rulebook: "Rulebook", tonight: "Tonight", cards: "Cards", boards: "Boards" };
const PAPERS = [
  ["a4", "A4"],
  ["letter", "Letter"],
] as const;
const ADVICE = {
  rulebook: "",
  tonight: "",
  cards: "Print at 100%, on both sides, turning on the long edge.",
  boards: "Print at 100%, on one side.",
};

const wanted = signal<keyof typeof LABELS>("rulebook");

function Options(): JSX.Element {
  const isCompared = comparedWith.value !== undefined;
  return (
    <div class="row">
      <Select label="Paper" options={PAPERS} value={paper.value} onPick={(picked) => (paper.value = picked)} />
      <Checkbox isOn={!isForAnyNumber.value} onChange={(isOn) => (isForAnyNumber.value = !isOn)}>
        Just for {counted(players.value, "player")}
      </Checkbox>
      <Checkbox
        title={`Compared with: ${baseName.value}`}
        disabled={!isCompared}
        isOn={isCompared && onlyChanged.value}
        onChange={(isOn) => (onlyChanged.value = isOn)}
      >
        Only what has changed
      </Checkbox>
    </div>
  );
}

function Summary({ printed, takeOut, overruled, stamp }: Printout): JSX.Element {
  const totals = ["card", "token", "board"].flatMap((shape) => {
    const copies = printed.reduce((sum, item) => sum + (item.shape === shape ? item.copies : 0), 0);
    return copies > 0 ? counted(copies, shape) : [];
  });
  const leaving = onlyChanged.value ? takeOut.map(({ copies, name }) => `${copies} × ${name}`) : [];
  return (
    <span>
      Version {stamp}: {totals.join(", ") || "nothing to cut out"}.
      {leaving.length > 0 && ` Take out ${leaving.join(", ")}.`}
      {overruled.length > 0 && <TextWithCode text={` Marked as overruled: ${quotedList(overruled, "and")}.`} />}
    </span>
  );
}

export function Print(): JSX.Element {
  const frame = useRef<HTMLIFrameElement>(null);
  const result = typeof printout.value === "string" ? undefined : printout.value;
  const shown = result?.documents.find(({ id }) => id === wanted.value) ?? result?.documents[0];
  return (
    <div class="print vstack" aria-busy={isBusy.value}>
      <div class="row">
        <Segmented
          label="Pages"
          options={result?.documents.map(({ id }) => [id, LABELS[id]]) ?? []}
          value={shown?.id ?? wanted.value}
          onPick={(id) => (wanted.value = id)}
        />
        <button
          type="button"
          class="button print-download"
          disabled={!result || progress.value !== undefined}
          onClick={() => void savePages()}
        >
          Download all
        </button>
        <button
          type="button"
          class="button primary"
          disabled={!result}
          onClick={() => frame.current?.contentWindow?.print()}
        >
          Print or save as PDF
        </button>
      </div>
      <Options />
      {shown?.id === "cards" && <CardOptions />}
      <p class="print-summary muted" role="status">
        {result ? <Summary {...result} /> : <TextWithCode text={printout.value as string} />}{" "}
        {progress.value ?? (shown && ADVICE[shown.id === "cards" && frontsOnly.value ? "boards" : shown.id])}
      </p>
      {result && result.warnings.length > 0 && (
        <ul class="print-warnings notice warning" aria-label="Warnings">
          {result.warnings.map((warning, at) => (
            <li key={at}>
              <TextWithCode text={capitalised(`${warning.message}: ${warning.hint}.`)} /> <RuleLink to={warning} />
            </li>
          ))}
        </ul>
      )}
      {shown && <Preview title={shown.title} html={shown.html} frame={frame} />}
    </div>
  );
}
