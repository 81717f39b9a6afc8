import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { capitalised, type Diagnostic } from "../../../dsl/source.ts";
import type { EditEffect, Frame } from "../../../workshop/table.ts";
import { NoticeBar, type NoticeProps } from "../../ui/NoticeBar.tsx";
import { type Action } from "../../ui/notices.ts";
import { TextWithCode } from "../../ui/TextWithCode.tsx";
import { RuleLink } from "../../workspace/RuleLink.tsx";
import { watched } from "../../workspace/state.ts";
import { foreignRecord } from "./records.ts";
import { isRedealt, isSlow, open, playOn, refusal, replays, seek, send, tableError, takeUpSpoilt } from "./state.ts";

function Notice(props: NoticeProps): JSX.Element {
  return <NoticeBar {...props} role={props.tone === "danger" ? "alert" : "status"} />;
}

function Fault({ at }: { at: Diagnostic }): JSX.Element {
  return (
    <Notice label="Error in the rules" tone="danger">
      <p>
        <strong>
          <TextWithCode text={capitalised(at.message)} />.
        </strong>{" "}
        <RuleLink to={at} />
      </p>
      <p>
        <TextWithCode text={capitalised(at.hint)} />.
      </p>
    </Notice>
  );
}

function momentName(moment: number): string {
  return moment === 0 ? "at the start" : `after move ${moment}`;
}

const NO_DIFFERENCE_MS = 3500;

/** It floats over the table and goes by itself, so that typing does not push the table about. */
function NoDifference(): JSX.Element {
  const [isGone, setGone] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setGone(true), NO_DIFFERENCE_MS);
    return () => clearTimeout(timer);
  }, []);
  return (
    <p class="play-same" role="status" aria-label="What the edit did" hidden={isGone}>
      Replayed by the new rules: the game you see goes the same way.
    </p>
  );
}

function EditEffectNotice({ editEffect, moment }: { editEffect: EditEffect; moment: number }): JSX.Element {
  const { first, cut, mismatch } = editEffect;
  if (!first && !cut && !mismatch) return <NoDifference key={replays.value} />;
  const actions: Action[] = [];
  if (first && first.moment !== moment) actions.push({ label: "Go there", run: () => seek(first.moment) });
  if (cut && cut.moment === moment) actions.push({ label: "Play on", run: () => playOn({ is: "branch" }) });
  return (
    <Notice
      label="What the edit did"
      tone="changed"
      actions={actions}
      onDismiss={cut ? undefined : () => send({ is: "dismiss" })}
    >
      {mismatch && (
        <p>
          <strong>This may not be the game that was played:</strong> {mismatch}. Its moves are replayed by the rules on
          the page.
        </p>
      )}
      {first && (
        <>
          <p>
            <strong>Under these rules the game first goes differently {momentName(first.moment)}.</strong>{" "}
            {first.rule && <RuleLink to={first.rule} />}
          </p>
          <dl class="play-divergence">
            <dt>Before</dt>
            <dd>{first.before === null ? <i>nothing</i> : <TextWithCode text={first.before} />}</dd>
            <dt>Now</dt>
            <dd>{first.after === null ? <i>nothing</i> : <TextWithCode text={first.after} />}</dd>
          </dl>
        </>
      )}
      {cut && (
        <p>
          These rules do not allow what was played {momentName(cut.moment)}
          {cut.reason && !first && <TextWithCode text={`: ${cut.reason}`} />}. It is kept, and comes back if you undo
          the edit.
        </p>
      )}
    </Notice>
  );
}

/** Whatever the visitor should know about the game on the table, above it. */
export function Notices({ frame }: { frame?: Frame }): JSX.Element {
  const { editEffect, fault, moment = 0 } = frame?.shown ?? {};
  const problem = tableError.value;
  const at = problem?.at ?? fault;
  const foreign = foreignRecord.value;
  return (
    <div class="play-notices">
      {frame?.isRecording && (
        <Notice label="Watching" actions={[{ label: "Back to your game", run: () => (watched.value = undefined) }]}>
          <p>
            <strong>
              <TextWithCode text={watched.value?.caption ?? "A recorded game"} />.
            </strong>{" "}
            Your own game is kept as you left it.
          </p>
        </Notice>
      )}
      {isRedealt.value && !frame?.isRecording && (
        <Notice
          label="New deal"
          actions={[{ label: "Go back to the old deal", run: takeUpSpoilt }]}
          onDismiss={() => (isRedealt.value = false)}
        >
          <p>A person has taken a seat, so this is a new deal: the screen had shown secrets of the old one.</p>
        </Notice>
      )}
      {isSlow.value && frame && (
        <Notice label="Still working" tone="warning">
          <p>The rules are taking long to answer. You can go on editing: newer rules take their place.</p>
        </Notice>
      )}
      {at && <Fault at={at} />}
      {problem && !problem.at && (
        <Notice label="The table has stopped" tone="danger" actions={[{ label: "Try again", run: open }]}>
          <p>{capitalised(problem.message)}. The game is kept, and goes on after your next edit.</p>
        </Notice>
      )}
      {foreign && (
        <Notice
          label="Another game's record"
          tone="warning"
          actions={[{ label: "Replay it here anyway", run: foreign.replay }]}
          onDismiss={() => (foreignRecord.value = undefined)}
        >
          <p>
            <TextWithCode text={foreign.message} />
          </p>
        </Notice>
      )}
      {refusal.value && (
        <Notice label="Note" tone="warning" onDismiss={() => (refusal.value = undefined)}>
          <p>
            <TextWithCode text={refusal.value} />.
          </p>
        </Notice>
      )}
      {editEffect && !at && <EditEffectNotice editEffect={editEffect} moment={moment} />}
    </div>
  );
}
