import type { JSX } from "preact";
import { capitalised, counted, type Diagnostic, fileName, quotedList } from "../../../dsl/source.ts";
import { HEADING_ROLES, type HeadingRole, type SheetReading } from "../../../workshop/authoring.ts";
import { Checkbox, Select } from "../../ui/controls.tsx";
import { NoticeBar } from "../../ui/NoticeBar.tsx";
import { TextWithCode } from "../../ui/TextWithCode.tsx";
import { FileButtons } from "./FileButtons.tsx";
import type { Previewed } from "./start.worker.ts";
import { correct, isBusy, pickSheet, pictures, preview, sheetPaths } from "./state.ts";

const MOST_PROBLEMS = 3;

const ROLES: Record<HeadingRole, string> = {
  name: "Name",
  count: "Number of copies",
  art: "Picture",
  cost: "Cost, in the corner",
  type: "Type",
  stat: "Stat, at the foot",
  text: "Text",
  flavour: "Flavour, in italics",
  label: "Text with its heading",
  note: "Not printed",
};

function Headings({ sheet: { name, headings } }: { sheet: SheetReading }): JSX.Element {
  return (
    <table class="data-table start-headings">
      <thead>
        <tr>
          <th scope="col">Heading</th>
          <th scope="col">Taken for</th>
        </tr>
      </thead>
      <tbody>
        {headings.map(({ heading, role, samples }) => (
          <tr key={heading}>
            <th scope="row" title={[heading, ...samples].join("\n")}>
              <div class="truncate">{heading}</div>
              <div class="note truncate">{samples.join(" · ")}</div>
            </th>
            <td>
              <Select
                label={`What ${heading} is taken for${name && `, in ${name}`}`}
                options={HEADING_ROLES.map((each) => [each, ROLES[each]])}
                value={role}
                onPick={(picked) => correct(name, { roles: { [heading]: picked } })}
              />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Sheet({ sheet }: { sheet: SheetReading }): JSX.Element {
  const { name, leftOut, total, headings, notCards, nameOnly } = sheet;
  return (
    <section>
      {name !== "" && (
        <div class="row">
          <Checkbox isOn={leftOut === undefined} onChange={(isCards) => correct(name, { isCards })}>
            <strong>{name}</strong> <span class="muted">{leftOut ?? `gives ${counted(total, "card")}`}</span>
          </Checkbox>
        </div>
      )}
      {leftOut === undefined && notCards.length > 0 && (
        <p class="note">
          <TextWithCode text={`Not taken for cards: ${quotedList(notCards, "and")}.`} />
        </p>
      )}
      {leftOut === undefined && nameOnly.length > 0 && (
        <p class="note">
          <TextWithCode text={`Cards with only a name: ${quotedList(nameOnly, "and")}.`} />
        </p>
      )}
      {leftOut === undefined && headings.length > 0 && <Headings sheet={sheet} />}
    </section>
  );
}

function Problem({ problem: { severity, message, hint, cell } }: { problem: Diagnostic }): JSX.Element {
  const place = cell && [cell.sheet, `row ${cell.row}`, `column ${cell.column}`].filter(Boolean).join(", ");
  return (
    <NoticeBar tone={severity === "error" ? "danger" : "warning"} role="alert">
      <TextWithCode text={`${capitalised(place ? `${place}: ${message}` : message)}. ${capitalised(hint)}.`} />
    </NoticeBar>
  );
}

function artInWords({ art }: Previewed): string {
  const [{ found = 0, missing = 0 } = {}, brought] = [art, Object.keys(pictures.value).length];
  if (missing > 0)
    return `${found} of ${counted(found + missing, "picture")} found. Drop the ${found > 0 ? "rest" : "pictures"} here, or later.`;
  if (found > 0) return `${counted(found, "picture")} found.`;
  return brought > 0 ? `No card names any of the ${counted(brought, "picture")}.` : "Pictures can be dropped here too.";
}

function Summary({ previewed }: { previewed: Previewed }): JSX.Element {
  const { cards } = previewed;
  if (!cards) return <>This cannot be read yet. Mend the sheet and drop it here again, or correct its headings.</>;
  return (
    <>
      <strong>
        {counted(cards.total, "card")}, {cards.different === cards.total ? "all" : cards.different} different.
      </strong>{" "}
      {artInWords(previewed)}
    </>
  );
}

/** What each heading was taken for, beside the cards that this makes. */
export function SheetPreview({ path }: { path: string }): JSX.Element {
  const previewed = preview.value;
  const problems = previewed?.diagnostics ?? [];
  return (
    <div class="start-sheet" aria-busy={isBusy.value}>
      <div class="start-summary row">
        {sheetPaths.value.length > 1 ? (
          <Select
            label="Sheet"
            options={sheetPaths.value.map((each) => [each, each])}
            value={path}
            onPick={pickSheet}
          />
        ) : (
          <code>{fileName(path)}</code>
        )}
        <p role="status">{previewed ? <Summary previewed={previewed} /> : isBusy.value && "Reading it…"}</p>
        <FileButtons files="Add pictures…" folder="Add a folder…" />
      </div>
      <div class="start-readings vstack">
        {sheetPaths.value.length > 1 && (
          <NoticeBar tone="warning">
            A game starts from one file, and {sheetPaths.value.length} came. Pick it above.
          </NoticeBar>
        )}
        {problems.slice(0, MOST_PROBLEMS).map((problem) => (
          <Problem key={JSON.stringify(problem)} problem={problem} />
        ))}
        {problems.length > MOST_PROBLEMS && <p class="note">and {problems.length - MOST_PROBLEMS} more</p>}
        {previewed?.sheets.map((sheet) => (
          <Sheet key={sheet.name} sheet={sheet} />
        ))}
      </div>
      <div class="start-cards">
        {/* A new frame for each page, since loading into an old one would add to the browser's history. */}
        {previewed?.html && <iframe key={previewed.html} title="The first cards" sandbox="" srcdoc={previewed.html} />}
      </div>
    </div>
  );
}
