import { computed, signal } from "@preact/signals";
import type { JSX } from "preact";

const [LEAST, USUAL, MOST] = [25, 38, 70];
const percent = signal(USUAL);

/** The style that gives the rules their share of the width. */
export const rulesShare = computed(() => `--rules-share: ${percent.value}%`);

function moveTo(wanted: number): void {
  percent.value = Math.max(LEAST, Math.min(MOST, wanted));
}

export function Divider(): JSX.Element {
  return (
    <div
      class="app-divider"
      role="separator"
      tabIndex={0}
      aria-label="Width of the rules"
      aria-orientation="vertical"
      aria-valuemin={LEAST}
      aria-valuemax={MOST}
      aria-valuenow={Math.round(percent.value)}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={({ currentTarget, pointerId, clientX }) =>
        currentTarget.hasPointerCapture(pointerId) && moveTo((100 * clientX) / innerWidth)
      }
      onDblClick={() => moveTo(USUAL)}
      onKeyDown={({ key }) => moveTo(percent.value + ({ ArrowLeft: -2, ArrowRight: 2 }[key] ?? 0))}
    />
  );
}
