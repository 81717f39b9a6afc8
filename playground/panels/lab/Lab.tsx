import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Segmented } from "../../ui/controls.tsx";
import { original } from "../../workspace/state.ts";
import { AuditTool } from "./AuditTool.tsx";
import { SolveTool } from "./SolveTool.tsx";
import { SweepTool } from "./SweepTool.tsx";
import { TuneTool } from "./TuneTool.tsx";
import "./lab.css";

const TOOLS = Object.entries({ Audit: AuditTool, Sweep: SweepTool, Tune: TuneTool, Solve: SolveTool });

export function Lab(): JSX.Element {
  const [open, setOpen] = useState("Audit");
  return (
    <div class="lab vstack">
      <Segmented label="Tool" options={TOOLS.map(([name]) => [name, name])} value={open} onPick={setOpen} />
      {TOOLS.map(([name, Tool]) => (
        <section key={`${original.value.id} ${name}`} class="lab-tool vstack" aria-label={name} hidden={name !== open}>
          <Tool />
        </section>
      ))}
    </div>
  );
}
