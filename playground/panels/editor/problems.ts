import { computed, signal } from "@preact/signals";
import type { Diagnostic } from "../../../dsl/source.ts";
import { asyncEffect } from "../../workers/async-effect.ts";
import { diagnostics, edited, openFile } from "../../workspace/state.ts";
import { services } from "./services.ts";

/** The problems of an open variant that is switched off. They hold up nothing, so only the editor knows of them. */
const apart = signal<readonly Diagnostic[]>([]);

export const problems = computed<readonly Diagnostic[]>(() =>
  apart.value.length > 0 ? [...diagnostics.value, ...apart.value] : diagnostics.value,
);

function show(found: readonly Diagnostic[]): void {
  if (found.length + apart.peek().length > 0) apart.value = found;
}

asyncEffect(
  async (signal) => show(await services.call("checkApart", [edited.value, openFile.value], { signal })),
  () => show([]),
);
