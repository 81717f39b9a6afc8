import type { JSX } from "preact";
import type { RuleTexts } from "../../../dsl/source.ts";
import type { RulePlace } from "../../../interpreter/view.ts";
import { PERCENT } from "../../../workshop/format.ts";
import {
  formatOfUnit,
  type Item,
  linesMarkup,
  type Pointers,
  plain,
  type Ranking,
  type ReportPart,
  scatterMarkup,
} from "../../../workshop/lab.ts";
import { CANNOT_TELL } from "../../../workshop/simulation.ts";
import { BarChart } from "../../ui/charts/BarChart.tsx";
import { ColumnChart } from "../../ui/charts/ColumnChart.tsx";
import { DataTable } from "../../ui/DataTable.tsx";
import { TextWithCode } from "../../ui/TextWithCode.tsx";
import { RuleLink } from "../../workspace/RuleLink.tsx";
import { edited, watch } from "../../workspace/state.ts";

/** A line number means nothing once its file has been edited. */
function Place({ place, rules }: { place?: RulePlace; rules: RuleTexts }): JSX.Element | null {
  return place && rules.texts[place.file] === edited.value.texts[place.file] ? <RuleLink to={place} /> : null;
}

interface SaidProps extends Pointers {
  text: string;
  evidence?: string;
  rules: RuleTexts;
}

function Said({ text, evidence, place, record, rules }: SaidProps): JSX.Element {
  const link = <Place place={place} rules={rules} />;
  return (
    <div class="lab-finding hstack">
      <div>
        <p class={evidence === undefined ? undefined : "lab-message"}>
          <TextWithCode text={text} /> {evidence === undefined && link}
        </p>
        {evidence !== undefined && (
          <p class="note figure">
            <TextWithCode text={evidence} /> {link}
          </p>
        )}
      </div>
      {record && (
        <button
          type="button"
          class="button small"
          onClick={() => watch(record, rules, `A game from the audit: ${text}`)}
        >
          Watch
        </button>
      )}
    </div>
  );
}

function RankingChart({ ranking: { title, unit, rows }, rules }: { ranking: Ranking; rules: RuleTexts }): JSX.Element {
  const figures = rows.map(({ label, estimate }, at) => ({
    id: String(at),
    label: plain(label),
    estimates: [estimate],
  }));
  const noteOn = ({ id }: { id: string }): JSX.Element => (
    <span class="note">
      <TextWithCode text={rows[Number(id)]!.note ?? ""} /> <Place place={rows[Number(id)]!.place} rules={rules} />
    </span>
  );
  return (
    <BarChart
      label={title}
      figures={figures}
      series={[{ name: title }]}
      unit={formatOfUnit(unit)}
      noteOn={noteOn}
      colourOf={({ id }) => rows[Number(id)]!.colour ?? "var(--series-1)"}
    />
  );
}

function titled(title: string, body: JSX.Element): JSX.Element {
  return (
    <figure class="lab-figure">
      <h4>
        <TextWithCode text={title} />
      </h4>
      {body}
    </figure>
  );
}

function drawn({ markup }: { markup: string }): JSX.Element {
  // biome-ignore lint/security/noDangerouslySetInnerHtml: the markup is made by a template that escapes every text
  return <figure class="lab-figure lab-plot" dangerouslySetInnerHTML={{ __html: markup }} />;
}

function ItemView({ item, rules }: { item: Item; rules: RuleTexts }): JSX.Element {
  switch (item.is) {
    case "remark":
      return <Said {...item} text={item.message} rules={rules} />;
    case "sentence":
      return <Said {...item} rules={rules} />;
    case "list":
      return (
        <ul>
          {item.items.map((text) => (
            <li key={text}>
              <Said text={text} rules={rules} />
            </li>
          ))}
        </ul>
      );
    case "table":
      return titled(
        item.title,
        <div class="lab-table">
          <DataTable label={item.title} headings={item.heading}>
            {item.rows.map((cells, row) => (
              <tr key={row}>
                {cells.map((cell, at) => (
                  <td key={at}>
                    <TextWithCode text={cell} />
                  </td>
                ))}
              </tr>
            ))}
          </DataTable>
        </div>,
      );
    case "ranking":
      return titled(item.title, <RankingChart ranking={item} rules={rules} />);
    case "histogram": {
      const { title, across, bars } = item;
      const figures = bars.map(({ label, share }) => ({
        id: label,
        label,
        estimates: [{ value: share, ...CANNOT_TELL }],
      }));
      return titled(
        `${title}, by ${across}`,
        <ColumnChart label={title} figures={figures} series={[{ name: title }]} unit={PERCENT} />,
      );
    }
    case "scatter":
      return drawn(scatterMarkup(item));
    case "lines":
      return drawn(linesMarkup(item));
    case "code":
      return titled(item.title, <pre>{item.text}</pre>);
  }
}

export function PartView({ part: { title, tone, items }, rules }: { part: ReportPart; rules: RuleTexts }): JSX.Element {
  return (
    <section class={`sheet lab-part ${tone}`} aria-label={title}>
      <h3>{title}</h3>
      {items.map((item, at) => (
        <ItemView key={at} item={item} rules={rules} />
      ))}
    </section>
  );
}
