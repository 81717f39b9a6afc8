import { signal } from "@preact/signals";
import type { FunctionComponent } from "preact";

/** A component whose code is fetched when it is first drawn. */
export function lazy(load: () => Promise<FunctionComponent>): FunctionComponent {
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
    return Loaded ? <Loaded /> : <p class="empty">Loading…</p>;
  };
}
