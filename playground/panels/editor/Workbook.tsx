import type { JSX } from "preact";
import { fileName } from "../../../dsl/source.ts";
import { openFile, original } from "../../workspace/state.ts";
import { ProblemList } from "./ProblemList.tsx";
import "./editor.css";

/** What stands in the editor's place for a workbook, which has no text to type in. */
export function Workbook(): JSX.Element {
  const next = original.value.home === "folder" ? "save it, and the page follows" : "drop it on this page again";
  return (
    <div class="editor-panel vstack">
      <div class="editor-holder">
        <p class="empty">{`${fileName(openFile.value)} is a workbook. Change it in your spreadsheet, then ${next}.`}</p>
      </div>
      <ProblemList />
    </div>
  );
}
