import type { JSX } from "preact";
import { capitalised, counted, spaced } from "../../../dsl/source.ts";
import { percent } from "../../../workshop/format.ts";
import {
  FAILED_GAMES,
  type Figure,
  outcomeFigures,
  type Shifts,
  SIDE,
  seatFigures,
  sideFigures,
} from "../../../workshop/simulation.ts";
import { paint } from "../../table/paint.ts";
import { snapshotOf } from "../../workers/rules-snapshot.ts";
import { gameTab, half, isStale, language } from "../../workspace/state.ts";
import { seatColours, sideColours } from "./colours.ts";
import { ShiftMark, shiftText } from "./ShiftMark.tsx";
import { type BalanceResults, isBehind, results } from "./state.ts";
import { caveatOn } from "./Trainings.tsx";
import { botsText, gamesText, sourceText } from "./wording.ts";
import "./odds-strip.css";

const MOST_NAMED = { plain: 4, withShifts: 3 };
/** A game that ends one way at least this often has its odds in who wins. */
const NEARLY_ALWAYS = 0.98;
/** In fewer games than this, two different sets of rules often go alike by luck. */
const ENOUGH_FOR_SAME = 500;

function shareOf({ estimates }: Figure): number {
  return estimates.at(-1)?.value ?? 0;
}

function verdictOn(shifts: Shifts | undefined, figures: Figure[]): string | undefined {
  if (!shifts || shifts.games === 0) return undefined;
  if (shifts.differing === 0 && shifts.games >= ENOUGH_FOR_SAME) return "same results";
  return figures.every(({ id }) => shifts.byFigure.get(id)?.withinNoise) ? "within noise" : undefined;
}

/** The outcomes that there is room to name: failures, and those that are or were the likeliest. */
function mostTelling(figures: Figure[], most: number): Figure[] {
  const weight = ({ id, estimates }: Figure): number =>
    id === FAILED_GAMES ? 2 : Math.max(...estimates.map((estimate) => estimate?.value ?? 0));
  const top = figures.toSorted((a, b) => weight(b) - weight(a)).slice(0, most);
  return figures.filter((figure) => top.includes(figure) && weight(figure) > 0);
}

function Odds({ shown }: { shown: BalanceResults }): JSX.Element {
  const { now, samples, shifts } = shown;
  const sides = sideFigures(samples, language.value);
  const totalled = new Set(sides.flatMap((side) => side.outcomes.flat()));
  const outcomes = [...sides, ...outcomeFigures(samples, language.value).filter(({ id }) => !totalled.has(id))];
  const isBySeat =
    outcomes.some(({ estimates }) => estimates.every((each) => !each || each.value >= NEARLY_ALWAYS)) &&
    outcomes.every(({ id }) => id !== FAILED_GAMES) &&
    seatFigures(samples).some(shareOf);
  const figures = isBySeat ? seatFigures(samples) : outcomes;
  const colourOf = isBySeat ? seatColours(figures) : sideColours(shown, sides);
  const verdict = verdictOn(shifts, figures);
  const table = shown.byPlayers.size > 1 ? ` with ${counted(now[0]?.job.players ?? 0, "player")}` : "";
  const bots = now[0]?.job.bots ?? [];
  const caveat = shown.areStandIns ? "learned ones are training" : caveatOn(now);
  const inFull = figures.map((figure) => {
    const shift = shifts?.differing ? shifts.byFigure.get(figure.id) : undefined;
    return `${figure.label}: ${percent(shareOf(figure))}${shift ? `, ${shiftText(shift)}` : ""}`;
  });
  return (
    <>
      <span class="hstack" aria-hidden="true" title={[...inFull, sourceText(now)].join("\n")}>
        <span class="odds-bars">
          {now.map(({ job }, seriesIndex) => (
            <span key={seriesIndex < now.length - 1 ? snapshotOf(job.rules).number : "edited"}>
              {figures.map((figure) => (
                <i
                  key={figure.id}
                  style={{ flexGrow: figure.estimates[seriesIndex]?.value ?? 0, background: colourOf(figure) }}
                />
              ))}
            </span>
          ))}
        </span>
        {verdict && <b>{verdict + table}</b>}
        {caveat && <span class="badge warning">{caveat}</span>}
        <span class="muted figure odds-source truncate">
          {gamesText(now.slice(-1))} ·{" "}
          {new Set(bots).size > 1 ? `${[...new Set(bots)].join(" + ")} bots` : botsText(bots)}
        </span>
      </span>
      <span class="odds-names" aria-hidden="true">
        {isBySeat && <span class="odds-name truncate">Wins</span>}
        {mostTelling(figures, shifts && !verdict ? MOST_NAMED.withShifts : MOST_NAMED.plain).map((figure) => {
          const shift = verdict ? undefined : shifts?.byFigure.get(figure.id);
          return (
            <span key={figure.id} class="odds-entry hstack">
              {isBySeat ? (
                <i class="odds-seat" style={paint(colourOf(figure))}>
                  {figures.indexOf(figure) + 1}
                </i>
              ) : (
                <>
                  <i style={{ "--tint": colourOf(figure) }} />
                  <span class="odds-name truncate">
                    {language.value === "en" ? capitalised(spaced(figure.id.replace(SIDE, ""))) : figure.label}
                  </span>
                </>
              )}
              <b class="figure">{percent(shareOf(figure))}</b>
              {shift && <ShiftMark shift={shift} noise="≈" />}
            </span>
          );
        })}
      </span>
      <span class="visually-hidden">{`${inFull.join(". ")}. ${sourceText(now)}${caveat ? ` · ${caveat}` : ""}.`}</span>
    </>
  );
}

/** The odds of each side and of any other outcome, always in sight. A screen reader hears them once they have settled. */
export function OddsStrip(): JSX.Element {
  const shown = results.value;
  const isBusy =
    isBehind.value ||
    shown?.areStandIns ||
    (shown?.now.some((run) => !run.isOver || run.isProvisional) ?? !isStale.value);
  const waiting = shown
    ? "No odds: see Balance for why"
    : isStale.value
      ? "No odds until the rules are mended"
      : "Playing games…";
  const open = (): void => {
    gameTab.value = "balance";
    half.value = "game";
  };
  return (
    <div role="status" aria-label="The odds" aria-busy={isBusy}>
      <button type="button" class={isBehind.value || isStale.value ? "odds behind" : "odds"} onClick={open}>
        {shown?.samples.at(-1) ? <Odds shown={shown} /> : <span class="muted">{waiting}</span>}
      </button>
    </div>
  );
}
