import { parseArgs } from "node:util";
import { deviation, mean, range } from "d3-array";
import { openGame } from "../../cli/files/locate.ts";
import { trainForTable } from "../../cli/threads/table-training.ts";
