import type { Message } from "./protocol.ts";
import { Sessions } from "./sessions.ts";

const sessions = new Sessions();

self.onmessage = ({ data }: MessageEvent<Message>) => {
  self.postMessage(sessions.answer(data));
  if (!data.options.isPaused) sessions.thinkAhead();
};
