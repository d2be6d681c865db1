// What is under test: nodes on one PostgreSQL, each behind a link of its own, all on loopback.
import assert from 'node:assert/strict';
import { randomInt, randomUUID } from 'node:crypto';
import { Node } from '../e2e/support/node.mjs';
import { Postgres } from '../e2e/support/postgres.mjs';
import { DatabaseProxy } from '../e2e/support/proxy.mjs';
import { until } from '../e2e/support/wait.mjs';

export const PATIENCE_MS = 120_000;

export class Site {
  nodes = [];
  slowestRefusalMs = 0;

  static async start(nodeCount, flags = {}) {
    const site = new Site();
    site.postgres = await Postgres.create();
    while (site.nodes.length < nodeCount) {
      const link = await DatabaseProxy.create(site.postgres.url());
      const node = await Node.create({ 'database-url': link.url, 'log-format': 'json', ...flags });
      node.link = link;
      node.databaseUrl = site.postgres.url();
      node.wsOrigin = `ws://127.0.0.1:${node.flags['ws-port']}`;
      site.nodes.push(await node.start());
    }
    return site;
  }

  /** As a load balancer would choose, if it knew nothing. */
  anyNode() {
    return this.nodes[randomInt(this.nodes.length)];
  }

  sql(text, values) {
    return this.nodes[0].sql(text, values);
  }

  /** Repeats a request, as a matchmaker should, until some node gives a verdict. */
  request(method, path, body) {
    const headers = { 'idempotency-key': randomUUID() };
    const attempt = async () => {
      const sentAt = Date.now();
      const reply = await this.anyNode()
        .request(method, path, body, { headers })
        .catch(() => undefined);
      if (reply?.body?.code === 'database_unavailable')
        this.slowestRefusalMs = Math.max(this.slowestRefusalMs, Date.now() - sentAt);
      return reply?.status !== 503 && reply;
    };
    return until(attempt, `an answer to ${method} ${path}`, PATIENCE_MS);
  }

  async call(method, path, body) {
    const reply = await this.request(method, path, body);
    assert.ok(reply.status < 300, `${method} ${path}: ${reply.status} ${reply.text}`);
    return reply.body;
  }

  /** Every node's log lines so far, as objects. */
  logLines() {
    return this.nodes.flatMap(({ log }) => log.match(/^\{.*\}$/gm) ?? []).map(JSON.parse);
  }

  async stop() {
    await Promise.all(this.nodes.map((node) => node.stop()));
    await this.postgres.stop();
  }
}
