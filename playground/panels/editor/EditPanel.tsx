import type { JSX } from "preact";
import { isWorkbook } from "../../../dsl/source.ts";
import { lazy } from "../../ui/lazy.tsx";
import { openFile } from "../../workspace/state.ts";
import { FileTabs } from "./FileTabs.tsx";

const Workbook = lazy(async () => (await import("./Workbook.tsx")).Workbook);
const Editor = lazy(async () => (await import("./Editor.tsx")).Editor);

export function EditPanel(): JSX.Element {
  return (
    <>
      <FileTabs />
      {isWorkbook(openFile.value) ? <Workbook /> : <Editor />}
    </>
  );
}
