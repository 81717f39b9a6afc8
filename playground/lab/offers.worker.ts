import { offersOf } from "../../workshop/lab/offers.ts";
import { serve } from "../pool/serve.ts";

serve({ offersOf });
