import type { ComponentChildren, JSX } from "preact";
import type { Notice } from "./notices.ts";
import { TextWithCode } from "./TextWithCode.tsx";

export function Actions({ actions = [] }: Pick<Notice, "actions">): JSX.Element {
  return (
    <>
      {actions.map((action) => (
        <button key={action.label} type="button" class="button small" onClick={() => action.run()}>
          {action.label}
        </button>
      ))}
    </>
  );
}

export function Banner({ tone, text, actions, children }: Notice & { children?: ComponentChildren }): JSX.Element {
  return (
    <div class={`banner notice ${tone}`} role={tone === "plain" ? "status" : "alert"}>
      <p>
        <TextWithCode text={text} />
      </p>
      <Actions actions={actions} />
      {children}
    </div>
  );
}
