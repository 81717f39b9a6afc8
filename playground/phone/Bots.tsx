import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { botPhrasesIn } from "../../workshop/table.ts";
import { frame, haveBotsTakenOver, send } from "./state.ts";
import "./bots.css";

const words = computed(() => botPhrasesIn(frame.value?.heading.language));
const seated = computed(() => frame.value?.bots.names ?? []);

/** Which bots take the free seats. With none on offer, it only says so. */
export function BotPicker({ offered }: { offered: readonly string[] }): JSX.Element {
  const picked = seated.value.join();
  return (
    <label class="phone-bot-picker">
      {words.value.bots}
      <select
        class="field"
        value={picked}
        disabled={offered.length === 0}
        onChange={({ currentTarget }) => send({ is: "bots", bot: currentTarget.value })}
      >
        {!offered.includes(picked) && <option value={picked}>{words.value.names(seated.value)}</option>}
        {offered.map((bot) => (
          <option key={bot} value={bot}>
            {words.value.names([bot])}
          </option>
        ))}
      </select>
    </label>
  );
}

export function BotsLearning(): JSX.Element | null {
  const learning = frame.value?.bots.learning;
  if (!learning) return null;
  const text = words.value[learning.isAwaited ? "awaited" : "standingIn"](seated.value);
  return (
    <p class="phone-bots">
      <span role="status">{text}</span>
      <progress aria-label={words.value.bots} value={learning.tenths} max={10} />
    </p>
  );
}

/** Who plays for the bots while they learn, and then that they have taken over, until that is tapped away. */
export function BotsInPlay(): JSX.Element {
  if (!haveBotsTakenOver.value) return <BotsLearning />;
  return (
    <button type="button" class="phone-bots" onClick={() => (haveBotsTakenOver.value = false)}>
      <span role="status">{words.value.tookOver(seated.value)}</span>
      <span aria-hidden="true">×</span>
    </button>
  );
}
