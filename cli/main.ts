#!/usr/bin/env node
import { programFor, runProgram } from "./program.ts";
import { guardStandardStreams } from "./terminal/standard-streams.ts";

guardStandardStreams();
const args = process.argv.slice(2);
await runProgram(await programFor(args), args);
