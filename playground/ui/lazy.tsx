import { signal } from "@preact/signals";
import type { ComponentChildren, FunctionComponent } from "preact";

/** A component whose code is fetched when it is first drawn. `meanwhile` is drawn until then. */
export function lazy(
  load: () => Promise<FunctionComponent>,
  meanwhile: ComponentChildren = <p class="empty">Loading…</p>,
): FunctionComponent {
  const loaded = signal<FunctionComponent | "failed" | undefined>(undefined);
  let isAsked = false;
  return () => {
    if (!isAsked) {
      isAsked = true;
      load().then(
        (component) => (loaded.value = component),
        () => (loaded.value = "failed"),
      );
    }
    const Loaded = loaded.value;
    if (Loaded === "failed")
      return <p class="empty">This part of the page could not be fetched. Reload the page to try again.</p>;
    return Loaded ? <Loaded /> : meanwhile;
  };
}
