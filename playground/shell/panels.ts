import { Play } from "../play/Play.tsx";
import type { rulesTab } from "../workspace/state.ts";
import { EditPanel } from "./EditPanel.tsx";
import { lazy } from "./lazy.tsx";
import type { Tab } from "./Tabs.tsx";

export const RULES_TABS: Tab<typeof rulesTab.value>[] = [
  { id: "tweak", label: "Tweak", Panel: lazy(async () => (await import("../tweak/Tweak.tsx")).Tweak) },
  { id: "edit", label: "Edit", Panel: EditPanel },
  { id: "changes", label: "Changes", Panel: lazy(async () => (await import("../changes/Changes.tsx")).Changes) },
];

export const GAME_TABS: Tab<string>[] = [
  { id: "table", label: "Table", Panel: Play },
  { id: "balance", label: "Balance", Panel: lazy(async () => (await import("../balance/Balance.tsx")).Balance) },
  { id: "lab", label: "Lab", Panel: lazy(async () => (await import("../lab/Lab.tsx")).Lab) },
  { id: "print", label: "Print", Panel: lazy(async () => (await import("../print/Print.tsx")).Print) },
];
