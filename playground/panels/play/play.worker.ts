import { serve } from "../../workers/serve.ts";
import type { Message, Reply } from "./protocol.ts";
import { Sessions } from "./sessions.ts";

const sessions = new Sessions();

export const tasks = serve({
  answer(message: Message): Reply {
    // The bots think once the reply has been sent.
    if (!message.options.isPaused) setTimeout(() => sessions.thinkAhead());
    return sessions.answer(message);
  },
});
