import { onTestFinished, vi } from "vitest";

/** An empty `localStorage` for one test. Its entries are the object's own properties. */
export function stubLocalStorage(): Record<string, string> {
  const store = Object.create({
    getItem: (key) => store[key] ?? null,
    setItem: (key, text) => (store[key] = text),
    removeItem: (key) => delete store[key],
  });
  vi.stubGlobal("localStorage", store);
  onTestFinished(() => void vi.unstubAllGlobals());
  return store;
}
