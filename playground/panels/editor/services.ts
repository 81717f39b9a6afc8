import { WorkerClient } from "../../workers/worker-client.ts";
import type { tasks } from "./services.worker.ts";

/** The editor services, in their worker. */
export const services = new WorkerClient<typeof tasks>(
  () => new Worker(new URL("./services.worker.ts", import.meta.url), { type: "module" }),
  { graceSeconds: 5, timeoutSeconds: 120 },
);
