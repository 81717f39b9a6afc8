import type { JSX } from "preact";
import { chooseFiles, PICTURE_ENDINGS } from "../../ui/choose-files.ts";
import { bring } from "./state.ts";

const SHEETS_AND_PICTURES = { multiple: true, accept: `.xlsx,.csv,.tsv,${PICTURE_ENDINGS},.zip` };

/** The words are the buttons' labels. */
export function FileButtons({ files, folder }: { files: string; folder: string }): JSX.Element {
  return (
    <>
      <button type="button" class="button" onClick={() => void bring(chooseFiles(SHEETS_AND_PICTURES))}>
        {files}
      </button>
      <button type="button" class="button" onClick={() => void bring(chooseFiles({ webkitdirectory: true }))}>
        {folder}
      </button>
    </>
  );
}
