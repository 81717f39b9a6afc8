import { serve } from "../pool/serve.ts";
import { GRID_TASKS } from "./grid-tasks.ts";

serve(GRID_TASKS);
