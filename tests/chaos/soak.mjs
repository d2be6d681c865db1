// Lets lobbies come and go for a long time, and checks that the node does not grow.
import { readFileSync, readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '../e2e/support/wait.mjs';
import { Ledger } from './ledger.mjs';
import { readOptions } from './options.mjs';
import { Random } from './random.mjs';
import { Site } from './site.mjs';
import { Table } from './table.mjs';

const ROUNDS = 10;
const WARM_UP_ROUNDS = 2; // caches fill, and the pool's connections open
const UNJOINED_EVERY_MS = 200;
const GROWTH_MAX = { 'memory, KiB': 2048, threads: 0, descriptors: 0 };

const options = readOptions('scripts/soak', { seconds: 600, matches: 20 });
const site = await Site.start(1, { 'idle-lobby-timeout': 5 });
const [node] = site.nodes;
const ledger = new Ledger();

async function makeLobbiesThatNobodyJoins(endAt) {
  while (Date.now() < endAt) {
    await site.call('POST', '/v1/lobbies', { players: [{ id: 'absent' }] });
    await sleep(UNJOINED_EVERY_MS);
  }
}

async function playRound(round) {
  const tables = Array.from({ length: options.matches }, (_, number) => {
    const random = new Random(`${round} ${number}`);
    return new Table(site, ledger, { name: `table${number}`, random, matchSeconds: [1, 4] });
  });
  const endAt = Date.now() + (1000 * options.seconds) / ROUNDS;
  await Promise.race([makeLobbiesThatNobodyJoins(endAt), ...tables.map(({ done }) => done)]);
  await Promise.all(tables.map((table) => table.close()));
}

/** Measures the node at rest, where nothing that it holds can belong to a lobby. */
async function measure() {
  await until(async () => {
    const { text } = await node.request('GET', '/metrics');
    return ['lobbies', 'sockets'].every((name) => text.includes(`\nflagrun_${name} 0\n`));
  });
  const [{ lobbies }] = await site.sql('SELECT count(*)::int AS lobbies FROM lobbies');
  const status = readFileSync(`/proc/${node.child.pid}/status`, 'utf8');
  const field = (name) => Number(status.match(`${name}:\\s*(\\d+)`)[1]);
  return {
    lobbies,
    matches: ledger.matches.size,
    'memory, KiB': field('RssAnon'),
    threads: field('Threads'),
    descriptors: readdirSync(`/proc/${node.child.pid}/fd`).length,
  };
}

async function soak() {
  const rounds = [];
  while (rounds.length < ROUNDS) {
    await playRound(rounds.length);
    rounds.push(await measure());
    console.error(`round ${rounds.length}/${ROUNDS}: ${JSON.stringify(rounds.at(-1))}`);
  }
  await site.stop();
  console.table(rounds);

  // A leak raises even the lower of the last two rounds, and a chance high does not.
  for (const [name, growthMax] of Object.entries(GROWTH_MAX)) {
    const values = rounds.map((round) => round[name]);
    const growth = Math.min(...values.slice(-2)) - Math.max(...values.slice(0, WARM_UP_ROUNDS));
    if (growth > growthMax) ledger.violate(`${name} grew by ${growth}`);
  }
}

await soak().catch((error) => ledger.violate(error.stack));
ledger.conclude(
  'Memory, threads and descriptors stayed flat.',
  () => `The log is in ${site.keepLogs('soak')}.`,
);
