import { knobMenu } from "../../../workshop/lab/knob-menu.ts";
import { serve } from "../../workers/serve.ts";

serve({ knobMenu });
