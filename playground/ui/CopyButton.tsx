import { useSignal } from "@preact/signals";
import type { JSX } from "preact";

export function CopyButton({
  text,
  label,
  class: className,
}: {
  text: string;
  label: string;
  class: string;
}): JSX.Element {
  const last = useSignal<{ text: string; words: string } | undefined>(undefined);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      last.value = { text, words: "Copied" };
    } catch {
      last.value = { text, words: "Select it and copy by hand" };
    }
  };
  return (
    <button type="button" class={className} disabled={text === ""} aria-live="polite" onClick={() => void copy()}>
      {last.value?.text === text ? last.value.words : label}
    </button>
  );
}
