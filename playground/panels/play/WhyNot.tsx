import type { JSX } from "preact";
import type { FrameView, Reason } from "../../../workshop/table.ts";
import { RuleLink } from "../../workspace/RuleLink.tsx";
import { whyNot } from "./state.ts";

function Reasons({ reasons }: { reasons: readonly Reason[] }): JSX.Element {
  return (
    <ul class="play-reasons plain-list">
      {reasons.map((reason, index) => (
        <li key={index}>
          <RuleLink to={reason}>
            <code>{reason.quote}</code>
          </RuleLink>{" "}
          {reason.says}
          {reason.because.length > 0 && <Reasons reasons={reason.because} />}
        </li>
      ))}
    </ul>
  );
}

export function WhyNot({ shown: { withheld, scene } }: { shown: FrameView }): JSX.Element {
  const asked = withheld?.find(({ reasons }) => reasons);
  const who = scene.seats[scene.question?.seat ?? -1]?.label.text;
  const heading = (): string => {
    if (!withheld) return "Pause the game, or step back, to ask about a decision.";
    if (withheld.length === 0) return `Nothing is kept from ${who} here.`;
    return asked ? `${who} cannot choose ${asked.label}, because:` : `${who} cannot choose these. Pick one to see why.`;
  };
  return (
    <section class="play-pane-body play-why" aria-label="Why can't I?">
      <div class="play-withheld">
        {withheld?.map(({ id, label }) => (
          <button
            key={id}
            type="button"
            class="button small"
            aria-pressed={id === whyNot.value}
            onClick={() => (whyNot.value = id)}
          >
            {label}
          </button>
        ))}
      </div>
      <div role="status">
        <p class={asked ? "play-verdict" : "muted"}>{heading()}</p>
        {asked?.reasons && <Reasons reasons={asked.reasons} />}
      </div>
    </section>
  );
}
