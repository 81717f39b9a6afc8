import { serve } from "../editor/errands.ts";
import { GAME_TASKS } from "./game-tasks.ts";

serve(GAME_TASKS);
