import type { JSX } from "preact";
import { wholePercent } from "../../../workshop/format.ts";
import type { FrameView, Suspicion } from "../../../workshop/table.ts";
import { Select } from "../../ui/controls.tsx";
import { playPhrasesIn } from "./phrases.ts";
import { suspected } from "./state.ts";

/** The longer side runs down the page, where there is room for names. */
function Odds({ secret: { name, values, players }, shown }: { secret: Suspicion; shown: FrameView }): JSX.Element {
  const seats = players.map(({ seat }) => shown.scene.seats[seat]?.label.text ?? "");
  const words = values.map(({ text }) => text);
  const isTurned = words.length > seats.length;
  const [rows, columns] = isTurned ? [words, seats] : [seats, words];
  const cell = (player: number, value: number): JSX.Element => {
    const share = players[player]?.shares[value] ?? 0;
    return (
      <td key={`${player} ${value}`} style={{ "--share": share, "--tint": values[value]?.colour }}>
        {share > 0 ? wholePercent(share) : "–"}
      </td>
    );
  };
  return (
    <table class="play-odds" aria-label={name}>
      <thead>
        <tr>
          <td />
          {columns.map((text, column) => (
            <th key={column} scope="col">
              {text}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((text, row) => (
          <tr key={row}>
            <th scope="row">{text}</th>
            {columns.map((_, column) => (isTurned ? cell(column, row) : cell(row, column)))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Suspicions({ shown }: { shown: FrameView }): JSX.Element {
  const { suspicions, scene } = shown;
  const phrases = playPhrasesIn(scene.language);
  const secrets = suspicions?.secrets ?? [];
  const secret = secrets.find(({ id }) => id === suspected.value) ?? secrets[0];
  const absence = suspicions ? (suspicions.worlds > 0 ? phrases.noSecrets : phrases.noWorld) : phrases.thinking;
  return (
    <section class="play-pane-body play-suspicions" aria-label={phrases.suspicions} lang={scene.language} tabIndex={0}>
      {secret && (
        <Select
          label={phrases.secret}
          options={secrets.map(({ id, name }) => [id, name])}
          value={secret.id}
          onPick={(id) => (suspected.value = id)}
        />
      )}
      {secret && <Odds secret={secret} shown={shown} />}
      <p class="muted">{secret ? phrases.estimated : absence}</p>
    </section>
  );
}
