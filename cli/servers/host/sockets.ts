import type { Server } from "node:http";
import { type WebSocket, WebSocketServer } from "ws";
import { HOST_LIMITS, type HostNotice, type HostRequest, requestFrom, SOCKET_PATH } from "../../../workshop/table.ts";
import { isFromOwnPage } from "../http/server.ts";

const SOCKET_LIMITS = {
  guests: 100,
  /** Those who have not shown the invitation. The oldest gives way to a new one, so they cannot lock a phone out. */
  strangers: 50,
  burst: 100,
  perSecond: 50,
  /** What may wait for a phone that has stopped reading. It catches up by connecting again. */
  backlogBytes: 4_000_000,
  silentSeconds: 20,
} as const;

const CLOSE = { policy: 1008, tryLater: 1013 } as const;

/** One socket, as the table sees it. */
export interface Connection {
  send(notice: HostNotice): void;
  /** Marks it as invited. False if there is no room, and then it is closed. */
  admit(): boolean;
  close(): void;
}

export interface SocketHandler {
  onRequest(connection: Connection, request: HostRequest): void;
  onClose(connection: Connection): void;
}

/** Gives false once messages come faster than a person could send them. */
function allowance(): () => boolean {
  let [left, at] = [Number(SOCKET_LIMITS.burst), performance.now()];
  return () => {
    const now = performance.now();
    left = Math.min(SOCKET_LIMITS.burst, left + ((now - at) / 1000) * SOCKET_LIMITS.perSecond) - 1;
    at = now;
    return left >= 0;
  };
}

/** Takes sockets from the site's own page, and passes on only well-formed requests. */
export function acceptSockets(server: Server, handler: SocketHandler): void {
  const sockets = new WebSocketServer({ noServer: true, maxPayload: HOST_LIMITS.messageBytes });
  const [strangers, guests] = [new Set<WebSocket>(), new Set<WebSocket>()];

  const attend = (socket: WebSocket): void => {
    const [oldest] = strangers;
    if (oldest && strangers.size >= SOCKET_LIMITS.strangers && strangers.delete(oldest)) oldest.terminate();
    strangers.add(socket);
    const connection: Connection = {
      send: (notice) =>
        socket.bufferedAmount > SOCKET_LIMITS.backlogBytes ? socket.terminate() : socket.send(JSON.stringify(notice)),
      admit: () => {
        if (guests.size >= SOCKET_LIMITS.guests) socket.close(CLOSE.tryLater);
        else if (strangers.delete(socket)) guests.add(socket);
        return guests.has(socket);
      },
      close: () => socket.close(CLOSE.policy),
    };
    const isAllowed = allowance();
    let isAlive = true;
    const watch = setInterval(() => {
      if (!isAlive || strangers.has(socket)) return socket.terminate();
      isAlive = false;
      socket.ping();
    }, SOCKET_LIMITS.silentSeconds * 1000);
    socket.on("pong", () => (isAlive = true));
    socket.on("ping", () => isAllowed() || socket.terminate());
    socket.on("message", (data: Buffer, isBinary) => {
      if (socket.readyState !== socket.OPEN) return;
      if (!isAllowed()) return connection.close();
      const request = isBinary ? undefined : requestFrom(data.toString());
      if (request) handler.onRequest(connection, request);
      else connection.send({ is: "refused", why: "bad message" });
    });
    // An oversized or garbled frame is an error, on which the library closes that one socket.
    socket.on("error", () => undefined);
    socket.on("close", () => {
      clearInterval(watch);
      for (const group of [strangers, guests]) group.delete(socket);
      handler.onClose(connection);
    });
  };

  server.on("upgrade", (request, socket, head) => {
    if (request.url === SOCKET_PATH && request.headers.origin !== undefined && isFromOwnPage(request, SOCKET_PATH))
      return sockets.handleUpgrade(request, socket, head, attend);
    socket.on("error", () => undefined);
    socket.end("HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n", () => socket.destroy());
  });
}
