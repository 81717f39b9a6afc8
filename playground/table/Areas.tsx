import type { JSX } from "preact";
import type { Area, Board, Grid, Label, Spot, Thing, Tracks } from "../../workshop/table.ts";
import { classes } from "../ui/classes.ts";
import { useBackdrop } from "./art.ts";
import { Lines } from "./CardFace.tsx";
import { CardView, PileView } from "./Cards.tsx";
import { Hit, offerClass } from "./Hit.tsx";
import { useMagnifying } from "./Magnifier.tsx";
import { paint } from "./paint.ts";
import { useSign } from "./Signs.tsx";
import { CounterView, DieView, HeapView, Pawn, TokenView } from "./Tokens.tsx";

/** A longer track is marked only at every tenth part. */
const MOST_SPACES = 30;
/** More cards than this on a board lie in several rows of about the same length. */
const LONGEST_ROW = 7;
/** On a grid of more cells than this, those on offer have a dot and not a ring. */
const MOST_RINGED = 25;

function SpotView({ spot, turn }: { spot: Spot; turn?: number }): JSX.Element {
  const { label, lines, areas } = spot;
  const card = areas.flatMap(({ things }) => things).find((thing) => thing.is === "card");
  const magnifying = useMagnifying(card?.face);
  const sign = useSign(label);
  return (
    <div
      class={classes("table-spot", card && "holds-card", offerClass(spot))}
      style={{ ...paint(label.colour), ...(turn !== undefined && { "--turn": `${turn}turn` }) }}
      role="group"
      aria-label={label.text}
      title={label.text}
      {...magnifying}
    >
      <span class={classes("table-spot-name", sign !== undefined && "has-symbol")} aria-hidden="true">
        {sign && <i>{sign}</i>}
        <span>{label.text}</span>
      </span>
      <Areas areas={areas} />
      <Lines lines={lines} />
      <Hit thing={spot} name={label.text} />
    </div>
  );
}

function BoardView({ board: { shape, spots, picture } }: { board: Board }): JSX.Element {
  const backdrop = useBackdrop(picture);
  const across = Math.ceil(spots.length / Math.ceil(spots.length / LONGEST_ROW));
  return (
    <div
      class={classes(`table-${shape}`, backdrop && "has-picture")}
      style={{ "--count": spots.length, "--across": across, ...backdrop }}
    >
      {spots.map((spot, at) => (
        <SpotView key={at} spot={spot} turn={shape === "ring" ? at / spots.length : undefined} />
      ))}
    </div>
  );
}

/** A word has no room in a cell, so it is a disc with its symbol or its first letters. */
function asPieces(area: Area): Area {
  const things = area.things.map(
    (thing): Thing => (thing.is === "token" && thing.shape === "tag" ? { ...thing, shape: "pawn" } : thing),
  );
  return { ...area, things };
}

function CellView({ cell, row, column }: { cell: Spot; row: number; column: number }): JSX.Element {
  const backdrop = useBackdrop(cell.label.picture);
  return (
    <div
      class={classes("table-cell", backdrop && "has-picture", offerClass(cell))}
      style={{ gridArea: `${row + 2} / ${column + 2}`, "--fall": row + 1, ...paint(cell.label.colour), ...backdrop }}
      role="group"
      aria-label={cell.label.text}
    >
      <Areas areas={cell.areas.map(asPieces)} />
      <Hit thing={cell} name={cell.label.text} />
    </div>
  );
}

function ColumnName({ label }: { label: Label }): JSX.Element {
  return <span aria-hidden="true">{useSign(label) ?? label.text}</span>;
}

function GridView({ grid: { columns, rows, isUpright, picture } }: { grid: Grid }): JSX.Element {
  const backdrop = useBackdrop(picture);
  return (
    <div
      class={classes("table-grid", isUpright && "is-upright", columns.length * rows.length > MOST_RINGED && "is-fine")}
      style={{ "--columns": columns.length, "--rows": rows.length }}
    >
      <div class={classes("table-frame", backdrop && "has-picture")} style={backdrop} />
      {rows.map(({ cells }, row) =>
        cells.map((cell, column) => <CellView key={`${row} ${column}`} cell={cell} row={row} column={column} />),
      )}
      {rows.map((row, at) => (
        <span key={at} class="table-row-name" style={{ gridArea: `${at + 2} / 1` }} aria-hidden="true">
          {row.heading.label.text}
        </span>
      ))}
      {columns.map((spot, at) => (
        <div
          key={at}
          class={classes("table-lane is-column", offerClass(spot))}
          style={{ gridArea: `1 / ${at + 2} / -1` }}
        >
          <ColumnName label={spot.label} />
          <Hit thing={spot} name={spot.label.text} />
        </div>
      ))}
      {rows.map(({ heading }, at) => (
        <div key={at} class="table-lane" style={{ gridArea: `${at + 2} / 1 / auto / -1` }}>
          <Hit thing={heading} name={heading.label.text} />
        </div>
      ))}
    </div>
  );
}

function TracksView({ tracks: { from, to, lanes } }: { tracks: Tracks }): JSX.Element {
  const length = to - from;
  return (
    <div class="table-tracks" style={{ "--spaces": length <= MOST_SPACES ? length : 10 }}>
      {lanes.map(({ marker, value }, at) => (
        <div
          key={at}
          class="table-track"
          style={{ ...paint(marker?.colour), "--along": (value - from) / length }}
          role="img"
          aria-label={`${marker ? `${marker.text}: ` : ""}${value} / ${to}`}
        >
          <span class="table-rail">
            <Pawn label={marker ?? { text: String(value), symbol: "" }} />
          </span>
          <b>{value}</b>
        </div>
      ))}
      <div class="table-scale" aria-hidden="true">
        <span>{from}</span>
        <span>{to}</span>
      </div>
    </div>
  );
}

function ThingView({ thing }: { thing: Thing }): JSX.Element {
  switch (thing.is) {
    case "card":
      return <CardView card={thing} />;
    case "pile":
      return <PileView pile={thing} />;
    case "token":
      return <TokenView token={thing} />;
    case "counter":
      return <CounterView counter={thing} />;
    case "die":
      return <DieView die={thing} />;
    case "heap":
      return <HeapView heap={thing} />;
    case "tracks":
      return <TracksView tracks={thing} />;
    case "board":
      return <BoardView board={thing} />;
    case "grid":
      return <GridView grid={thing} />;
  }
}

function Caption({ label, things }: Omit<Area, "key">): JSX.Element {
  const sign = useSign(label);
  return (
    <span class={classes("table-caption", sign !== undefined && "has-symbol")} aria-hidden="true">
      {sign && <i>{sign}</i>}
      <span>{label.text}</span>
      {things.length === 1 && things[0]?.is === "card" && things[0].face && <b>{things[0].face.text}</b>}
    </span>
  );
}

export function Areas({ areas, part }: { areas: Area[]; part?: string }): JSX.Element | null {
  if (areas.length === 0) return null;
  return (
    <div class={classes("table-areas", part && `is-${part}`)}>
      {areas.map(({ key, label, things }) => (
        <div
          key={key}
          class={`table-area of-${things[0]?.is}`}
          {...(label.text && { role: "group", "aria-label": label.text, title: label.text })}
        >
          <div class="table-things">
            {things.map((thing, at) => (
              <ThingView key={at} thing={thing} />
            ))}
          </div>
          {label.text && <Caption label={label} things={things} />}
        </div>
      ))}
    </div>
  );
}
