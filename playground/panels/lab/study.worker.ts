import { serve } from "../../workers/serve.ts";
import { STUDY_TASKS } from "./study-tasks.ts";

serve(STUDY_TASKS);
