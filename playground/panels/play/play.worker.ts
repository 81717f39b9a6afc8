import { serve } from "../../workers/serve.ts";
import type { Message, Reply } from "./protocol.ts";
import { Sessions } from "./sessions.ts";

const sessions = new Sessions();

const TASKS = {
  answer(message: Message): Reply {
    // The bots think once the reply has been sent.
    if (!message.options.isPaused) setTimeout(() => sessions.thinkAhead());
    return sessions.answer(message);
  },
};

export type PlayTasks = typeof TASKS;

serve(TASKS);
