import { GAME_TASKS } from "./game-tasks.ts";
import { serve } from "./serve.ts";

serve(GAME_TASKS);
