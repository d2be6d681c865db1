// How long a killed node takes to bring back matches of ten players that are five minutes in.
// Usage: node bench/recovery.mjs [MATCHES]
//
// The matches are started for real, and their journals are then continued by age_journal.c. The
// clock runs from the start of the process until a player of every match has been shown its state.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '../tests/e2e/support/client.mjs';
import { journalPath } from '../tests/e2e/support/journal.mjs';
import { BUILD, run } from '../tests/e2e/support/machine.mjs';
import { startNode } from '../tests/e2e/support/node.mjs';
import { until } from '../tests/e2e/support/wait.mjs';

const MATCHES = Number(process.argv[2] ?? 100);
const TICKS = 5 * 60 * 30;
const ROUNDS = 3;
const SECONDS_MAX = 5;

async function mustRun(command, args) {
  const { code, stdout, stderr } = await run(command, args, { timeout: 600_000 });
  assert.equal(code, 0, stdout + stderr);
}

const isShipped = async (node, lobbies) => {
  const [{ bytes }] = await node.sql('SELECT sum(length(bytes)) AS bytes FROM journal_chunks');
  return Number(bytes) >= lobbies.reduce((sum, { journalBytes }) => sum + journalBytes, 0);
};

async function prepare(node) {
  const players = Array.from({ length: 10 }, (_, number) => ({ id: `p${number}` }));
  const races = [{ kind: 'timed', time_limit_s: 3600 }];
  const rules = { races, join_timeout_s: 3600, reconnect_s: 3600, ready_timeout_s: 3600 };
  const lobbies = [];
  while (lobbies.length < MATCHES)
    lobbies.push(await node.call('POST', '/v1/lobbies', { rules, players, start: true }));
  await awaitStates(lobbies, 1);
  await node.kill();

  const paths = lobbies.map((lobby) => journalPath(node, lobby.match_id));
  await mustRun(join(BUILD, 'bench/bench_age_journal'), [String(TICKS), ...paths]);
  lobbies.forEach((lobby, index) => (lobby.journalBytes = statSync(paths[index]).size));
  await node.start();
  await until(() => isShipped(node, lobbies), 'the journals to be shipped', 300_000);
  return lobbies;
}

async function awaitStates(lobbies, tickMin) {
  const clients = lobbies.map(({ seats }) => new Client(seats.p0));
  await until(() => clients.every(({ state }) => state.tick >= tickMin), 'states', 300_000);
  assert.ok(clients.every(({ world }, index) => world.match_id === lobbies[index].match_id));
}

async function measure(node, lobbies, whileDown) {
  await node.kill();
  whileDown();
  const startedAt = performance.now();
  node.spawn();
  await once(node.child.stdout, 'data');
  await awaitStates(lobbies, TICKS);
  const seconds = (performance.now() - startedAt) / 1000;
  const [user, system] = readFileSync(`/proc/${node.child.pid}/stat`, 'utf8').split(' ').slice(13);
  return { seconds: Number(seconds.toFixed(2)), 'CPU seconds': (+user + +system) / 100 };
}

await mustRun('cmake', ['--build', BUILD, '--target', 'flagrun', 'bench_age_journal']);
const node = await startNode(undefined);
const lobbies = await prepare(node);
console.log(`${MATCHES} matches of ${TICKS} ticks, ${lobbies[0].journalBytes} bytes a journal`);

const sources = {
  "the node's files": () => {},
  'the database': () => rmSync(join(node.dataDir, 'journals'), { recursive: true }),
};
const rows = [];
for (const [from, whileDown] of Object.entries(sources))
  for (let round = 0; round < ROUNDS; round++)
    rows.push({ from, ...(await measure(node, lobbies, whileDown)) });
await node.stop();
console.table(rows);
process.exit(rows.every(({ seconds }) => seconds <= SECONDS_MAX) ? 0 : 1);
