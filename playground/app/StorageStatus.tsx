import type { JSX } from "preact";
import { isPicture } from "../../dsl/source.ts";
import { downloadAll } from "../storage/download-all.ts";
import { listing } from "../storage/folder.ts";
import { isOnlyInBrowser, isPersistent } from "../storage/persistence.ts";
import { conflicts, saveError, unsaved } from "../storage/sync.ts";
import { MenuItem, Popover } from "../ui/Popover.tsx";
import { original } from "../workspace/state.ts";

function OnlyInBrowser(): JSX.Element {
  const words = "Only in this browser";
  return (
    <Popover label={words} face={words} button={{ class: "badge warning" }}>
      <p class="app-storage-note">
        Your edits are in no file until you download them.{" "}
        {isPersistent.value
          ? "This browser has agreed to keep them, but they go if the site's data is cleared."
          : "A browser may clear them without asking: Safari does after a week without a visit, and a private window does when it closes."}
      </p>
      <hr />
      <MenuItem run={downloadAll}>Download them as a zip</MenuItem>
    </Popover>
  );
}

function Words(): JSX.Element | null {
  if (saveError.value || conflicts.value.size > 0) return <span class="badge danger">Not saved</span>;
  // Pictures take a while, and only they cannot be stored as the page closes.
  if (isOnlyInBrowser.value && !unsaved.value.some(isPicture)) return <OnlyInBrowser />;
  if (unsaved.value.length > 0) return <span class="muted truncate">Saving…</span>;
  return original.value.home === "folder" ? <span class="muted truncate">Saved in {listing.value?.name}</span> : null;
}

/** Says where the work is. */
export function StorageStatus(): JSX.Element {
  return (
    <div class="app-storage" role="status" aria-live="off" aria-label="Saving">
      <Words />
    </div>
  );
}
