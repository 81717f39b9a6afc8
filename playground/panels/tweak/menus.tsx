import type { ComponentChildren, JSX } from "preact";
import type { ColumnSort, GridColumn, GridRow, GridTable, TableCommand } from "../../../workshop/authoring.ts";
import { Icon } from "../../ui/Icon.tsx";
import { MenuItem, Popover } from "../../ui/Popover.tsx";
import { ask } from "../../ui/questions.ts";
import { headingOf, rowNoun, rowTitle } from "./wording.ts";
import { setCell } from "./writing.ts";

/** Runs a command on the table, and takes the cursor to what it makes. */
export type Run = (command: TableCommand) => void;

const SORTS: [ColumnSort, string][] = [
  ["text", "Text"],
  ["number", "Numbers"],
  ["truth", "Ticks"],
];

async function withName(title: string, yes: string, start: string, then: (name: string) => void): Promise<void> {
  const faultOf = (name: string): string | undefined => (name === "" ? "it needs a name" : undefined);
  const name = await ask({ title, yes, field: { label: "Name", start, faultOf } });
  if (name !== undefined) then(name);
}

export function AddButtons({ table, run }: { table: GridTable; run: Run }): JSX.Element {
  const noun = rowNoun(table);
  return (
    <>
      <button
        type="button"
        class="button quiet small"
        aria-label={`Add a ${noun}`}
        onClick={() =>
          void withName(`What is the new ${noun} called?`, "Add", "", (name) => run({ is: "add row", name }))
        }
      >
        <Icon name="plus" />
        {noun === "card" ? "Card" : "Row"}
      </button>
      <Popover
        label="Add a column"
        button={{ class: "button quiet small" }}
        face={
          <>
            <Icon name="plus" />
            Column
          </>
        }
      >
        {SORTS.map(([sort, label]) => (
          <MenuItem
            key={sort}
            run={() =>
              withName("What is the new column called?", "Add", "", (name) => run({ is: "add column", name, sort }))
            }
          >
            {label}…
          </MenuItem>
        ))}
      </Popover>
    </>
  );
}

export function RowMenu({ row, tabIndex, run }: { row: GridRow; tabIndex: number; run: Run }): JSX.Element {
  const { id, title: cell } = row;
  const title = rowTitle(row);
  return (
    <Popover
      label={`More for ${title}`}
      align="left"
      button={{ class: "button quiet icon small tweak-more", tabIndex }}
      face={<Icon name="more" />}
    >
      {cell && !cell.overriddenBy && (
        <MenuItem run={() => withName(`Rename ${title}`, "Rename", title, (name) => setCell(cell, name))}>
          Rename…
        </MenuItem>
      )}
      <MenuItem
        run={() => withName(`Copy ${title}`, "Copy", `${title} 2`, (name) => run({ is: "copy row", id, name }))}
      >
        Make a copy…
      </MenuItem>
      <MenuItem isDangerous run={() => run({ is: "remove row", id })}>
        Remove
      </MenuItem>
      <p class="note tweak-id">
        The rules call it <code>{id}</code>.
      </p>
    </Popover>
  );
}

export function ColumnMenu(props: { column: GridColumn; run: Run; children: ComponentChildren }): JSX.Element {
  const { column, run, children } = props;
  const [{ id }, title] = [column, headingOf(column)];
  const naming = (is: "copy column" | "rename column") => (name: string) => {
    if (name !== title) run({ is, id, name });
  };
  return (
    <Popover label={`More for the column ${title}`} align="left" button={{ class: "tweak-heading" }} face={children}>
      <MenuItem run={() => withName(`Rename the column ${title}`, "Rename", title, naming("rename column"))}>
        Rename…
      </MenuItem>
      <MenuItem run={() => withName(`Copy the column ${title}`, "Copy", `${title} 2`, naming("copy column"))}>
        Make a copy…
      </MenuItem>
      <MenuItem isDangerous run={() => run({ is: "remove column", id })}>
        Remove
      </MenuItem>
    </Popover>
  );
}
