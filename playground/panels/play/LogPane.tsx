import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { withIconsAsWords } from "../../../workshop/art.ts";
import type { FrameView } from "../../../workshop/table.ts";
import { RuleLink } from "../../workspace/RuleLink.tsx";
import { playPhrasesIn } from "./phrases.ts";
import { Suspicions } from "./Suspicions.tsx";
import { suspected, whyNot, withDetails } from "./state.ts";
import { WhyNot } from "./WhyNot.tsx";

function Log({ shown: { log, moment, scene } }: { shown: FrameView }): JSX.Element {
  const phrases = playPhrasesIn(scene.language);
  return (
    <div class="play-pane-body" role="log" aria-label={phrases.log} lang={scene.language} tabIndex={0}>
      <ol class="play-log">
        {log.length === 0 && <li>{phrases.nothingYet}</li>}
        {log.map((line, index) => (
          <li key={index} class={`${line.detail ? "is-detail" : ""} ${line.moment === moment ? "is-new" : ""}`.trim()}>
            <span>
              {line.toldTo && <i>{phrases.to(line.toldTo)} </i>}
              {withIconsAsWords(line.text)}
            </span>
            {line.rule && <RuleLink to={line.rule} />}
          </li>
        ))}
      </ol>
    </div>
  );
}

/** Under or beside the table: the log, for a seat its suspicions, and for the all-seeing the reasons for what is not on offer. */
export function LogPane({ shown, isAllSeeing }: { shown: FrameView; isAllSeeing: boolean }): JSX.Element {
  const [isTall, setTall] = useState(false);
  const isAsking = isAllSeeing && whyNot.value !== undefined;
  const isSuspecting = shown.canSuspect && suspected.value !== undefined;
  const isLog = !isAsking && !isSuspecting;
  const toggle = (text: string, isOn: boolean, act: () => void): JSX.Element => (
    <button type="button" class="button quiet small" aria-pressed={isOn} onClick={act}>
      {text}
    </button>
  );
  return (
    <aside class={`play-pane ${isAsking ? "is-asking" : isSuspecting ? "is-suspecting" : isTall ? "is-tall" : ""}`}>
      {isAsking ? <WhyNot shown={shown} /> : isSuspecting ? <Suspicions shown={shown} /> : <Log shown={shown} />}
      <div class="play-pane-tools vstack">
        {isAllSeeing && toggle("Why can't I?", isAsking, () => (whyNot.value = isAsking ? undefined : ""))}
        {shown.canSuspect &&
          toggle("Suspicions", isSuspecting, () => (suspected.value = isSuspecting ? undefined : ""))}
        {isLog && toggle("Details", withDetails.value, () => (withDetails.value = !withDetails.value))}
        {isLog && <span class="play-taller">{toggle("Longer log", isTall, () => setTall(!isTall))}</span>}
      </div>
    </aside>
  );
}
