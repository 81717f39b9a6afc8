import { serve } from "../editor/errands.ts";
import { GRID_TASKS } from "./grid-tasks.ts";

serve(GRID_TASKS);
