// A line between clients and a port on this machine, which can be made slow, frozen or cut.
import { once } from 'node:events';
import { connect, createServer } from 'node:net';

export class Line {
  /** While true, new connections are dropped. */
  isDown = false;
  #sockets = new Set();

  /** `delayMs` gives the delay of each chunk, one way. Chunks stay in order, as TCP keeps them. */
  static async open(port, delayMs = () => 0) {
    const line = new Line();
    line.server = createServer((near) => {
      if (line.isDown) return near.destroy();
      const far = connect(port, '127.0.0.1');
      line.#carry(near, far, delayMs);
      line.#carry(far, near, delayMs);
    });
    await once(line.server.listen(0, '127.0.0.1'), 'listening');
    return line;
  }

  /** The same seat, reached through this line alone. */
  seat({ ticket, ws_url }) {
    const url = new URL(ws_url);
    url.port = this.server.address().port;
    return { ticket, ws_url: url.href };
  }

  /** The open connections carry nothing more, and do not close either. New ones work. */
  freeze({ onlyFromClients = false } = {}) {
    for (const socket of this.#sockets)
      if (!onlyFromClients || socket.localPort === this.server.address().port)
        socket.removeAllListeners('data');
  }

  cut() {
    for (const socket of this.#sockets) socket.destroy();
  }

  close() {
    this.cut();
    this.server.close();
  }

  #carry(from, to, delayMs) {
    const waiting = [];
    // Timers may fire in any order. Each frees its own chunk, which still waits for those before.
    const later = (deliver) => {
      const entry = { deliver, isDue: false };
      waiting.push(entry);
      setTimeout(() => {
        entry.isDue = true;
        while (waiting[0]?.isDue) waiting.shift().deliver();
      }, delayMs());
    };
    this.#sockets.add(from.setNoDelay());
    from.on('data', (chunk) => later(() => to.write(chunk)));
    from.on('error', () => undefined); // a close follows
    from.on('close', () => {
      this.#sockets.delete(from);
      later(() => to.end());
    });
  }
}
