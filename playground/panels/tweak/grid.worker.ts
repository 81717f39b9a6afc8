import { serve } from "../../workers/serve.ts";
import { GRID_TASKS } from "./grid-tasks.ts";

serve(GRID_TASKS);
