import { knobMenu, targetMenu } from "../../../workshop/lab.ts";
import { serve } from "../../workers/serve.ts";

serve({ knobMenu, targetMenu });
