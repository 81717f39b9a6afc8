import { offersOf } from "../../workshop/lab/offers.ts";
import { serve } from "../editor/errands.ts";

serve({ offersOf });
