import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Frame, FrameView } from "../../../workshop/table.ts";
import { OpenGameArt } from "../../art/OpenGameArt.tsx";
import { Table } from "../../table/Table.tsx";
import { isStale, language } from "../../workspace/state.ts";
import { BotsStatus } from "./BotsStatus.tsx";
import { ChancesDialog, showChances } from "./ChancesDialog.tsx";
import { Cover } from "./Cover.tsx";
import { LogPane } from "./LogPane.tsx";
import { Notices } from "./Notices.tsx";
import { playPhrasesIn } from "./phrases.ts";
import { ScenarioDialog } from "./ScenarioDialog.tsx";
import { frame, isWaitingForBots, newGame, playOn, send, startPlaying, tableError, whyNot } from "./state.ts";
import { Toolbar } from "./Toolbar.tsx";
import "./play.css";

/** What stands beside the table's own prompt. */
function extras({ isRecording }: Frame, shown: FrameView): JSX.Element | undefined {
  const { awaits, isPretending, moment, moments, scene } = shown;
  const phrases = playPhrasesIn(language.value);
  const button = (text: string, act: () => void, kind = "primary"): JSX.Element => (
    <button type="button" class={`button ${kind}`} onClick={act}>
      {text}
    </button>
  );
  if (awaits === "put down")
    return (
      <>
        {isPretending && <span>{phrases.pretend}</span>}
        {button(phrases.putDown, () => send({ is: "go on", from: "put down" }))}
      </>
    );
  const chances = scene.isOver ? button(phrases.turningPoints, showChances, "") : undefined;
  if (isRecording) return chances;
  if (moment < moments) return button("Play on from here", () => playOn({ is: "branch" }), "");
  if (awaits === "another")
    return button("A person is needed: see it as the players", () => send({ is: "arrange", viewpoint: "players" }));
  return (
    chances && (
      <>
        {button(phrases.playAgain, () => newGame())}
        {chances}
      </>
    )
  );
}

function Board({ now, shown }: { now: Frame; shown: FrameView }): JSX.Element {
  const { moment, scene } = shown;
  const choose = (option: string, seat: number): void => playOn({ is: "choose", moment, seat, option });
  return (
    <div class="play-board vstack">
      <div class="play-table">
        <OpenGameArt>
          <Table
            scene={scene}
            onChoose={now.isRecording || isWaitingForBots.value ? undefined : choose}
            onWhyNot={now.viewpoint === "all-seeing" ? (option) => (whyNot.value = option) : undefined}
          >
            {extras(now, shown)}
          </Table>
        </OpenGameArt>
      </div>
      <LogPane shown={shown} isAllSeeing={now.viewpoint === "all-seeing"} />
    </div>
  );
}

export function Play(): JSX.Element {
  useEffect(startPlaying, []);
  const now = frame.value;
  const waiting = isStale.value ? "The table is laid once the rules have no errors." : "Laying the table…";
  return (
    <div
      class="play vstack"
      data-stale={(now && !now.isRecording && (isStale.value || tableError.value !== undefined)) || undefined}
    >
      {now && <Toolbar frame={now} />}
      {now && !now.isRecording && <BotsStatus frame={now} />}
      <Notices frame={now} />
      {now?.cover && <Cover key={now.cover.seat} frame={now} {...now.cover} />}
      {now?.shown && <Board now={now} shown={now.shown} />}
      {!now && !tableError.value && <p class="empty">{waiting}</p>}
      <ScenarioDialog />
      {now && <ChancesDialog frame={now} />}
    </div>
  );
}
