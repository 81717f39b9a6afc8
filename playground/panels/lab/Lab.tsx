import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { original } from "../../workspace/state.ts";
import { Auditing } from "./Auditing.tsx";
import { Sweeping } from "./Sweeping.tsx";
import { Tuner } from "./Tuner.tsx";
import "./lab.css";

const TOOLS = Object.entries({ Audit: Auditing, Sweep: Sweeping, Tune: Tuner });

export function Lab(): JSX.Element {
  const [open, setOpen] = useState("Audit");
  return (
    <div class="lab">
      <fieldset class="segmented" aria-label="Tool">
        {TOOLS.map(([name]) => (
          <button key={name} type="button" aria-pressed={name === open} onClick={() => setOpen(name)}>
            {name}
          </button>
        ))}
      </fieldset>
      {TOOLS.map(([name, Tool]) => (
        <section key={`${original.value.id} ${name}`} class="lab-tool" aria-label={name} hidden={name !== open}>
          <Tool />
        </section>
      ))}
    </div>
  );
}
