import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { BotsLearning } from "./Bots.tsx";
import { Game } from "./Game.tsx";
import { Lobby } from "./Lobby.tsx";
import { connection, frame, IS_SCREEN, isHidden, phrases, refusal, setHidden } from "./state.ts";
import "./phone.css";

function Blank({ title, children }: { title: string; children?: JSX.Element }): JSX.Element {
  return (
    <div class="phone-blank" role="status">
      <h1>{title}</h1>
      {children}
    </div>
  );
}

function CurrentScreen(): JSX.Element {
  // Each phone leaves a game that has ended in its own time.
  const [picked, setPicked] = useState<{ game: number; isForLobby: boolean }>();
  const words = phrases.value;
  if (connection.value === "not invited")
    return (
      <Blank title={words.notInvited}>
        <p>{words.askForLink}</p>
      </Blank>
    );
  if (!frame.value) return <Blank title={words.connecting} />;
  const { heading, lobby, play, you } = frame.value;
  if (isHidden.value && you !== undefined)
    return (
      <button type="button" class="phone-blank" onClick={() => setHidden(false)}>
        <b>{you}</b>
        {words.hidden}
      </button>
    );
  const isNewcomer = !IS_SCREEN && play?.scene.viewer === undefined;
  const isForLobby = !play || (picked?.game === play.game ? picked.isForLobby : isNewcomer);
  const swap = play && (() => setPicked({ game: play.game, isForLobby: !isForLobby }));
  if (lobby && isForLobby) return <Lobby heading={heading} lobby={lobby} you={you} onBack={swap} />;
  return play ? (
    <Game key={play.game} play={play} onAgain={lobby && swap} />
  ) : (
    <Blank title={words.dealing}>
      <BotsLearning />
    </Blank>
  );
}

/** A hosted table as one phone or the shared screen sees it. It draws the frames that it is sent, and knows no rules. */
export function Phone(): JSX.Element {
  const words = phrases.value;
  const why = refusal.value && words.refusals[refusal.value];
  return (
    <div class={IS_SCREEN ? "phone is-screen" : "phone"}>
      <CurrentScreen />
      {frame.value && connection.value === "connecting" && (
        <p class="notice warning phone-toast is-late" role="alert">
          {words.reconnecting}
        </p>
      )}
      {why && connection.value === "open" && (
        <button type="button" class="notice warning phone-toast" onClick={() => (refusal.value = undefined)}>
          <span role="alert">{why}</span>
          <span aria-hidden="true">×</span>
        </button>
      )}
    </div>
  );
}
