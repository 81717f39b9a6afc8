import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { withIconsAsWords } from "../../workshop/art.ts";
import type { PhonePlay } from "../../workshop/table.ts";
import { Table } from "../table/Table.tsx";
import { Pawn } from "../table/Tokens.tsx";
import { BotsInPlay } from "./Bots.tsx";
import { BottomSheet } from "./BottomSheet.tsx";
import { Ending } from "./Ending.tsx";
import { Invitation, RejoinButton } from "./Invitation.tsx";
import { answered, choose, connection, IS_SCREEN, isDebouncing, phrases, setHidden } from "./state.ts";
import "./game.css";

interface Props {
  play: PhonePlay;
  /** There once the game is over. */
  onAgain?: () => void;
}

/** It is laid out from its foot, so it stays at the newest line unless it is scrolled away. */
function Log({ lines }: { lines: readonly string[] }): JSX.Element {
  const words = phrases.value;
  return (
    <div class="phone-log" role="log" aria-label={words.log} tabIndex={0}>
      <ol class="plain-list">
        {lines.length === 0 && <li class="muted">{words.nothingYet}</li>}
        {lines.map((line, index) => (
          <li key={index}>{withIconsAsWords(line)}</li>
        ))}
      </ol>
    </div>
  );
}

function PlayAgainButton({ onAgain }: Pick<Props, "onAgain">): JSX.Element {
  return (
    <button type="button" class="button primary" onClick={onAgain}>
      {phrases.value.again}
    </button>
  );
}

function SharedScreenGame({ play, onAgain }: Props): JSX.Element {
  return (
    <main class="phone-wide">
      <div class="phone-table">
        <Table scene={play.scene} />
      </div>
      <aside>
        {onAgain ? <Ending play={play} /> : <h1>{play.scene.title}</h1>}
        {onAgain && <PlayAgainButton onAgain={onAgain} />}
        {!onAgain && <BotsInPlay />}
        <Log lines={play.log} />
        {!onAgain && <Invitation caption={phrases.value.scanToWatch} />}
      </aside>
    </main>
  );
}

/** It never buzzes or chimes for a turn, since the turn may be a secret. */
function PhoneGame({ play, onAgain }: Props): JSX.Element {
  const [isLogOpen, setLogOpen] = useState(false);
  const [hasSeenEnd, setHasSeenEnd] = useState(false);
  const words = phrases.value;
  const { scene, log, question } = play;
  const own = scene.viewer === undefined ? undefined : scene.seats[scene.viewer]?.label;
  const canChoose =
    connection.value === "open" && question !== undefined && answered.value !== question && !isDebouncing.value;
  return (
    <main class="phone-game">
      <header class="phone-bar">
        {own && <Pawn label={own} isDecorative />}
        <h1>
          <bdi>{own?.text ?? words.watching}</bdi>
        </h1>
        {!own && <RejoinButton />}
        {own && (
          <button type="button" class="button quiet" onClick={() => setHidden(true)}>
            {words.hide}
          </button>
        )}
        <button type="button" class="button quiet" onClick={() => setLogOpen(true)}>
          {words.log}
        </button>
      </header>
      {!onAgain && <BotsInPlay />}
      <div class="phone-news" aria-live="polite" onClick={() => setLogOpen(true)}>
        {log.slice(-4).map((line, index, { length }) => (
          <p key={log.length - length + index}>{line}</p>
        ))}
      </div>
      <div class="phone-table">
        <Table scene={scene} onChoose={canChoose ? choose : undefined}>
          {onAgain && (
            <div class="phone-choices">
              <button type="button" class="button" onClick={() => setHasSeenEnd(false)}>
                {words.result}
              </button>
              <PlayAgainButton onAgain={onAgain} />
            </div>
          )}
        </Table>
      </div>
      {isLogOpen && (
        <BottomSheet label={words.log} onClose={() => setLogOpen(false)}>
          <h2>{words.log}</h2>
          <Log lines={log} />
          <button type="button" class="button" onClick={() => setLogOpen(false)}>
            {words.close}
          </button>
        </BottomSheet>
      )}
      {onAgain && !hasSeenEnd && !isLogOpen && (
        <BottomSheet label={words.result} onClose={() => setHasSeenEnd(true)}>
          <Ending play={play} />
          <div class="phone-choices">
            <button type="button" class="button" onClick={() => setHasSeenEnd(true)}>
              {words.seeTable}
            </button>
            <PlayAgainButton onAgain={onAgain} />
          </div>
        </BottomSheet>
      )}
    </main>
  );
}

export const Game = IS_SCREEN ? SharedScreenGame : PhoneGame;
