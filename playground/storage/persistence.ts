import { computed, effect, signal } from "@preact/signals";
import { edited, original } from "../workspace/state.ts";
import { differences } from "../workspace/texts.ts";

/** There is work on the page that no folder, link or bundled game holds. */
export const isOnlyInBrowser = computed(() => {
  const { home, texts } = original.value;
  return home === "copy" || (home === "bundled" && differences(texts, edited.value.texts).length > 0);
});

/** The browser has agreed not to clear its store by itself. */
export const isPersistent = signal(false);

/** Asks only once there is something to lose, since Firefox puts the question to the visitor. */
export function requestPersistentStorage(): void {
  let hasAsked = false;
  effect(() => {
    // A page that is served over plain HTTP from another computer has no `navigator.storage`.
    if (hasAsked || !isOnlyInBrowser.value || !("storage" in navigator)) return;
    hasAsked = true;
    navigator.storage.persist().then(
      (isGranted) => (isPersistent.value = isGranted),
      () => (isPersistent.value = false),
    );
  });
}
