import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { sentenceOf } from "./notices.ts";
import { OTHER_ANSWER, openQuestion } from "./questions.ts";
import { TextWithCode } from "./TextWithCode.tsx";
import "./dialog.css";

interface Props {
  title: string;
  onClose(this: void): void;
  isWide?: boolean;
  children: ComponentChildren;
}

/** It is open for as long as it is drawn. */
export function Dialog({ title, onClose, isWide, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  return (
    <dialog ref={dialog} class={`dialog${isWide ? " wide" : ""}`} aria-label={title} onCancel={onClose}>
      <h2>{title}</h2>
      {children}
    </dialog>
  );
}

function Asked({ question }: { question: NonNullable<typeof openQuestion.value> }): JSX.Element {
  const { title, text, items, yes, other, isDangerous, field } = question;
  const typed = useSignal(field?.start ?? "");
  const fault = field?.faultOf(typed.value.trim());
  const cancel = (): void => question.answer(undefined);
  const submit = (event: Event): void => {
    event.preventDefault();
    if (!fault) question.answer(typed.value.trim());
  };
  return (
    <Dialog title={title} onClose={cancel}>
      <form onSubmit={submit}>
        {text && <p>{text}</p>}
        {items && (
          <ul>
            {items.map((item) => (
              <li key={item}>
                <code>{item}</code>
              </li>
            ))}
          </ul>
        )}
        {field && (
          <>
            <input
              class="field"
              aria-label={field.label}
              spellcheck={false}
              value={typed.value}
              onInput={(event) => (typed.value = event.currentTarget.value)}
            />
            <p class="dialog-fault" role="status">
              {fault && typed.value !== field.start && <TextWithCode text={sentenceOf(fault)} />}
            </p>
          </>
        )}
        <div class="dialog-buttons">
          <button type="button" class="button" onClick={cancel}>
            Cancel
          </button>
          {other && (
            <button type="button" class="button" onClick={() => question.answer(OTHER_ANSWER)}>
              {other}
            </button>
          )}
          <button type="submit" class={`button ${isDangerous ? "danger" : "primary"}`} disabled={fault !== undefined}>
            {yes}
          </button>
        </div>
      </form>
    </Dialog>
  );
}

export function Questions(): JSX.Element | null {
  const question = openQuestion.value;
  return question ? <Asked key={question.title} question={question} /> : null;
}
