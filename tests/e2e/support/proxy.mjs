// The link between a node and its PostgreSQL, on loopback, which a test may cut.
import { once } from 'node:events';
import { connect, createServer } from 'node:net';

export class DatabaseProxy {
  lostReplies = 0;
  #sockets = new Set();
  #isCut = false;
  #marker;

  /** The node is given the proxy's `url` in place of this one. */
  static async create(databaseUrl) {
    const proxy = new DatabaseProxy();
    const url = new URL(databaseUrl);
    const port = Number(url.port);
    const server = createServer({ noDelay: true }, (node) => proxy.#join(node, port));
    await once(server.listen(0, '127.0.0.1').unref(), 'listening');
    url.port = server.address().port;
    proxy.url = url.href;
    return proxy;
  }

  #join(node, port) {
    const database = connect({ port, host: '127.0.0.1', noDelay: true });
    let doomed = false;
    let committing = false;
    node.on('data', (bytes) => {
      doomed ||= this.#marker !== undefined && bytes.includes(this.#marker);
      committing = doomed && this.#marker !== undefined && bytes.includes('COMMIT\0');
      if (committing) this.#marker = undefined;
      database.write(bytes);
    });
    database.on('data', (bytes) => {
      if (!committing) return node.write(bytes);
      this.lostReplies++;
      node.destroy();
    });
    this.#watch(node, database);
    this.#watch(database, node);
  }

  #watch(socket, other) {
    this.#sockets.add(socket.unref());
    if (this.#isCut) socket.pause();
    socket.on('error', () => {}); // a close follows
    socket.on('close', () => {
      this.#sockets.delete(socket);
      other.end();
    });
  }

  /** As when a cable is pulled: no error, and what was sent arrives once the link is mended. */
  cut() {
    this.#isCut = true;
    for (const socket of this.#sockets) socket.pause();
  }

  mend() {
    this.#isCut = false;
    for (const socket of this.#sockets) socket.resume();
  }

  /** The next transaction that holds this text commits, and its connection breaks unanswered. */
  loseCommitReply(marker = 'BEGIN') {
    this.#marker = marker;
  }
}
