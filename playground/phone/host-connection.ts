import { type HostNotice, type HostRequest, SOCKET_PATH } from "../../workshop/table.ts";

const RETRY_MILLISECONDS = { first: 300, longest: 2_000 };
const PING_MILLISECONDS = 5_000;

interface Listener {
  opened(): void;
  received(notice: HostNotice): void;
  dropped(): void;
}

/** A socket to the host that comes back by itself. A phone that has slept may hold a dead one that looks open, so it is pinged. */
export class HostConnection {
  private socket?: WebSocket;
  private delay = RETRY_MILLISECONDS.first;
  private retry?: ReturnType<typeof setTimeout>;
  private isAnswered = true;
  private isEnded = false;

  constructor(private readonly listener: Listener) {
    this.open();
    setInterval(() => (this.isAnswered ? this.ping() : this.reopen()), PING_MILLISECONDS);
    const wake = (): void => (document.hidden ? undefined : this.reopen());
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
  }

  send(request: HostRequest): void {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(request));
  }

  reopen(): void {
    this.drop();
    this.open();
  }

  end(): void {
    this.isEnded = true;
    this.drop();
  }

  private ping(): void {
    this.isAnswered = false;
    this.send({ is: "ping" });
  }

  private drop(): void {
    const { socket } = this;
    this.socket = undefined;
    clearTimeout(this.retry);
    socket?.close();
    this.listener.dropped();
  }

  private open(): void {
    if (this.isEnded) return;
    const socket = (this.socket = new WebSocket(`ws://${location.host}${SOCKET_PATH}`));
    this.isAnswered = true;
    socket.onopen = () => this.listener.opened();
    socket.onmessage = ({ data }: MessageEvent<string>) => {
      if (socket !== this.socket) return;
      [this.isAnswered, this.delay] = [true, RETRY_MILLISECONDS.first];
      this.listener.received(JSON.parse(data) as HostNotice);
    };
    socket.onclose = () => {
      if (socket !== this.socket) return;
      this.drop();
      this.retry = setTimeout(() => this.open(), this.delay);
      this.delay = Math.min(2 * this.delay, RETRY_MILLISECONDS.longest);
    };
  }
}
