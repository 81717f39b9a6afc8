import type { JSX } from "preact";
import { lazy } from "../../ui/lazy.tsx";
import { FileTabs } from "./FileTabs.tsx";

const Editor = lazy(async () => (await import("./Editor.tsx")).Editor);

export function EditPanel(): JSX.Element {
  return (
    <>
      <FileTabs />
      <Editor />
    </>
  );
}
