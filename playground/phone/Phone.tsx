import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Game } from "./Game.tsx";
import { Lobby } from "./Lobby.tsx";
import { connection, frame, IS_SCREEN, phrases, refusal } from "./state.ts";
import "./phone.css";

function Blank({ title, text }: { title: string; text?: string }): JSX.Element {
  return (
    <div class="phone-blank" role="status">
      <h1>{title}</h1>
      {text && <p>{text}</p>}
    </div>
  );
}

function Scene(): JSX.Element {
  // Each phone leaves a game that has ended in its own time.
  const [left, setLeft] = useState<number>();
  const words = phrases.value;
  if (connection.value === "not invited") return <Blank title={words.notInvited} text={words.askForLink} />;
  if (!frame.value) return <Blank title={words.connecting} />;
  const { heading, lobby, play, you } = frame.value;
  const isNewcomer = !IS_SCREEN && play?.scene.viewer === undefined;
  if (lobby && (!play || isNewcomer !== (left === play.game))) {
    const back = play && (() => setLeft(isNewcomer ? play.game : undefined));
    return <Lobby heading={heading} lobby={lobby} you={you} onBack={back} />;
  }
  if (!play) return <Blank title={words.dealing} />;
  return <Game key={play.game} play={play} onAgain={lobby && (() => setLeft(isNewcomer ? undefined : play.game))} />;
}

/** A hosted table as one phone or the shared screen sees it. It draws the frames that it is sent, and knows no rules. */
export function Phone(): JSX.Element {
  const words = phrases.value;
  const why = refusal.value && words.refusals[refusal.value];
  return (
    <div class={IS_SCREEN ? "phone is-screen" : "phone"}>
      <Scene />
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
