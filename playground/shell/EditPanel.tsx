import type { JSX } from "preact";
import { FileTabs } from "./FileTabs.tsx";
import { lazy } from "./lazy.tsx";

const Editor = lazy(async () => (await import("../editor/Editor.tsx")).Editor);

export function EditPanel(): JSX.Element {
  return (
    <>
      <FileTabs />
      <Editor />
    </>
  );
}
