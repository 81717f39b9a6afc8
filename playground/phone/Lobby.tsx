import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { HOST_LIMITS, type Lobby as Seating, type TableHeading } from "../../workshop/table.ts";
import { Pawn } from "../table/Tokens.tsx";
import { BotPicker, BotsLearning } from "./Bots.tsx";
import { Invitation, RejoinButton } from "./Invitation.tsx";
import { IS_SCREEN, phrases, send, setHidden, start } from "./state.ts";
import "./lobby.css";

interface Props {
  heading: TableHeading;
  lobby: Seating;
  you?: string;
  /** There if a game that has ended can still be looked at. */
  onBack?: () => void;
}

function NameForm(): JSX.Element {
  const [name, setName] = useState("");
  const words = phrases.value;
  return (
    <form
      class="lobby-name"
      onSubmit={(event) => {
        event.preventDefault();
        send({ is: "sit", name });
      }}
    >
      <input
        class="field"
        aria-label={words.yourName}
        placeholder={words.yourName}
        autoComplete="given-name"
        enterKeyHint="go"
        maxLength={HOST_LIMITS.nameLength}
        required
        value={name}
        onInput={(event) => setName(event.currentTarget.value)}
      />
      <button type="submit" class="button primary">
        {words.sit}
      </button>
    </form>
  );
}

function SeatList({ lobby: { seats, fewest, most, bots }, you }: Pick<Props, "lobby" | "you">): JSX.Element {
  const words = phrases.value;
  const stepper = (label: string, sign: string, players: number): JSX.Element => (
    <button
      type="button"
      class="button icon"
      aria-label={label}
      disabled={players < fewest || players > most}
      onClick={() => send({ is: "resize", players })}
    >
      {sign}
    </button>
  );
  return (
    <section class="sheet lobby-seats" aria-label={words.seats}>
      <header>
        <h2>{words.seats}</h2>
        {fewest < most && (you !== undefined || IS_SCREEN) && (
          <div class="lobby-stepper">
            {stepper(words.fewer, "−", seats.length - 1)}
            <output class="figure">{seats.length}</output>
            {stepper(words.more, "+", seats.length + 1)}
          </div>
        )}
      </header>
      <ol class="plain-list">
        {seats.map(({ label, isTaken, isAway }, seat) => (
          <li key={seat} class={isTaken ? undefined : "is-free"}>
            <Pawn label={label} isDecorative />
            <span class="lobby-who">
              <bdi>{isTaken ? label.text : words.free}</bdi>
              {!isTaken && <small>{words.botPlays}</small>}
              {isTaken && label.text === you && <span class="badge">{words.you}</span>}
              {isAway && <span class="badge warning">{words.away}</span>}
            </span>
            {you !== undefined && (!isTaken || label.text === you) && (
              <button
                type="button"
                class="button quiet small"
                onClick={() => send(isTaken ? { is: "leave" } : { is: "move", seat })}
              >
                {isTaken ? words.leave : words.sitHere}
              </button>
            )}
          </li>
        ))}
      </ol>
      {seats.some(({ isTaken }) => !isTaken) && (
        <footer class="lobby-bots">
          <BotPicker offered={you !== undefined || IS_SCREEN ? bots : []} />
          <BotsLearning />
        </footer>
      )}
    </section>
  );
}

/** Before a game: who sits where. */
export function Lobby({ heading, lobby, you, onBack }: Props): JSX.Element {
  const words = phrases.value;
  const people = lobby.seats.filter(({ isTaken }) => isTaken).length;
  const isIn = you !== undefined || IS_SCREEN;
  return (
    <main class="lobby">
      <header class="lobby-header">
        <h1>{heading.title}</h1>
        {heading.variants.length > 0 && <p class="lobby-variants">+ {heading.variants.join(" + ")}</p>}
        <p>{heading.about}</p>
        {IS_SCREEN && <Invitation caption={words.scan} />}
        <small>{words.version(heading.version)}</small>
      </header>
      <div class="lobby-body">
        {!isIn && <RejoinButton />}
        {!isIn && <NameForm />}
        <SeatList lobby={lobby} you={you} />
        {!IS_SCREEN && (
          <details
            class="lobby-invite"
            onToggle={({ currentTarget }) => currentTarget.scrollIntoView({ block: "center" })}
          >
            <summary>{words.invite}</summary>
            <Invitation caption={words.scan} />
          </details>
        )}
        {you !== undefined && heading.hasSecrets && (
          <button type="button" class="button quiet" onClick={() => setHidden(true)}>
            {words.hideDeal}
          </button>
        )}
        {onBack && (
          <button type="button" class="button quiet" onClick={onBack}>
            {words.lastGame}
          </button>
        )}
        {isIn && (
          <footer class="lobby-start">
            <button type="button" class="button primary" disabled={people === 0} onClick={() => start(lobby.game)}>
              {words.start}
            </button>
            <p class="muted">{people > 0 ? words.headcount(people, lobby.seats.length - people) : words.nobodyYet}</p>
          </footer>
        )}
      </div>
    </main>
  );
}
