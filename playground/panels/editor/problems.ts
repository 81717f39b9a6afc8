import { computed, effect, signal } from "@preact/signals";
import type { Diagnostic } from "../../../dsl/source/diagnostic.ts";
import { diagnostics, edited, openFile } from "../../workspace/state.ts";
import { services } from "./services.ts";

/** The problems of an open variant that is switched off. They hold up nothing, so only the editor knows of them. */
const apart = signal<readonly Diagnostic[]>([]);

export const problems = computed<readonly Diagnostic[]>(() =>
  apart.value.length > 0 ? [...diagnostics.value, ...apart.value] : diagnostics.value,
);

async function checkApart(): Promise<void> {
  const [rules, path] = [edited.value, openFile.value];
  const found = await services.ask("checkApart", [rules, path]).catch(() => []);
  if (found && rules === edited.peek() && found.length + apart.peek().length > 0) apart.value = found;
}

effect(() => void checkApart());
