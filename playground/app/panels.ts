import { EditPanel } from "../panels/editor/EditPanel.tsx";
import { Play } from "../panels/play/Play.tsx";
import { lazy } from "../ui/lazy.tsx";
import type { Tab } from "../ui/Tabs.tsx";

export const RULES_TABS: Tab[] = [
  { id: "tweak", label: "Tweak", Panel: lazy(async () => (await import("../panels/tweak/Tweak.tsx")).Tweak) },
  { id: "edit", label: "Edit", Panel: EditPanel },
  { id: "changes", label: "Changes", Panel: lazy(async () => (await import("../panels/changes/Changes.tsx")).Changes) },
];

export const GAME_TABS: Tab[] = [
  { id: "table", label: "Table", Panel: Play },
  { id: "balance", label: "Balance", Panel: lazy(async () => (await import("../panels/balance/Balance.tsx")).Balance) },
  { id: "lab", label: "Lab", Panel: lazy(async () => (await import("../panels/lab/Lab.tsx")).Lab) },
  { id: "print", label: "Print", Panel: lazy(async () => (await import("../panels/print/Print.tsx")).Print) },
];
