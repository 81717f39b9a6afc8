import type { Signal } from "@preact/signals";
import type { FunctionComponent, JSX } from "preact";
import { useErrorBoundary, useRef } from "preact/hooks";

export interface Tab {
  id: string;
  label: string;
  Panel: FunctionComponent;
}

interface Props {
  tabs: readonly Tab[];
  current: Signal<string>;
}

/** Arrow keys, Home and End go to another tab of the list, and open it. */
export function moveAmongTabs(event: KeyboardEvent): void {
  const tabs = [...(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>("[role=tab]")];
  const at = tabs.indexOf(event.target as HTMLElement);
  const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 }[event.key];
  if (at < 0 || to === undefined) return;
  event.preventDefault();
  tabs.at(to)?.focus();
  tabs.at(to)?.click();
}

export function TabList({ tabs, current, label }: Props & { label: string }): JSX.Element {
  return (
    <div class="tabs" role="tablist" aria-label={label} onKeyDown={moveAmongTabs}>
      {tabs.map(({ id, label }) => (
        <button
          key={id}
          type="button"
          role="tab"
          id={`tab-${id}`}
          aria-controls={`panel-${id}`}
          aria-selected={id === current.value}
          tabIndex={id === current.value ? 0 : -1}
          onClick={() => (current.value = id)}
        >
          {label}
        </button>
      ))}
    </div>
  );
}

/** A fault of ours in one panel leaves the others working, and the designer's edits within reach. */
function Guarded({ Panel }: { Panel: FunctionComponent }): JSX.Element {
  const [error, retry] = useErrorBoundary((thrown: unknown) => reportError(thrown)) as [unknown, () => void];
  if (!error) return <Panel />;
  return (
    <div class="empty" role="alert">
      <p>This panel has run into a fault in houserules. Your edits are not affected.</p>
      <button type="button" class="button" onClick={retry}>
        Try again
      </button>
    </div>
  );
}

/** A panel is first drawn when its tab is opened, and from then on is only hidden, so it keeps its place. */
export function TabPanels({ tabs, current }: Props): JSX.Element {
  const seen = useRef(new Set<string>()).current.add(current.value);
  return (
    <>
      {tabs.map(({ id, Panel }) => (
        <div
          key={id}
          class="tab-panel vstack"
          role="tabpanel"
          id={`panel-${id}`}
          aria-labelledby={`tab-${id}`}
          hidden={id !== current.value}
        >
          {seen.has(id) && <Guarded Panel={Panel} />}
        </div>
      ))}
    </>
  );
}
