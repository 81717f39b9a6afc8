import { offersOf } from "../../../workshop/lab/offers.ts";
import { serve } from "../../workers/serve.ts";

serve({ offersOf });
