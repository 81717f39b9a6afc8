import type { ComponentChildren, JSX } from "preact";

interface Props {
  label?: string;
  headings: readonly string[];
  /** The rows. */
  children: ComponentChildren;
}

export function DataTable({ label, headings, children }: Props): JSX.Element {
  return (
    <table class="data-table" aria-label={label}>
      <thead>
        <tr>
          {headings.map((heading, at) => (
            <th key={at}>{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}
