#!/usr/bin/env node
import module from "node:module";

// From 22.8, Node can keep what it has compiled for the next start. That helps only code that is imported afterwards.
(module as { enableCompileCache?(): unknown }).enableCompileCache?.();
const { main } = await import("./program.ts");
await main(process.argv.slice(2));
