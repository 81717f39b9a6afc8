import type { ComponentChildren, JSX } from "preact";
import { classes } from "./classes.ts";
import { IconButton } from "./controls.tsx";
import type { Action, Notice } from "./notices.ts";

export function Actions({ actions = [] }: { actions?: Action[] }): JSX.Element {
  return (
    <>
      {actions.map(({ label, run, isDisabled }) => (
        <button key={label} type="button" class="button small" disabled={isDisabled} onClick={() => run()}>
          {label}
        </button>
      ))}
    </>
  );
}

export interface NoticeProps {
  tone?: Notice["tone"] | "changed";
  /** With a role, a screen reader reads it out when it appears. */
  role?: "status" | "alert";
  label?: string;
  actions?: Action[];
  onDismiss?: () => void;
  children: ComponentChildren;
}

/** A message, with buttons for what can be done about it. */
export function NoticeBar({ tone, role, label, actions, onDismiss, children }: NoticeProps): JSX.Element {
  return (
    <div class={classes("notice hstack", tone)} role={role} aria-label={label}>
      <div class="notice-text">{children}</div>
      <Actions actions={actions} />
      {onDismiss && <IconButton icon="close" label="Dismiss" onClick={onDismiss} />}
    </div>
  );
}
