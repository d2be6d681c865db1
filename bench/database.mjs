// What matches cost PostgreSQL: while they run, once each, and when they are archived.
// Usage: node bench/database.mjs [MATCHES] [SECONDS]
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { json, text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { play } from '../tests/e2e/support/client.mjs';
import { PROGRAM, spawnChild } from '../tests/e2e/support/machine.mjs';
import { MATCHMAKER_KEY, startNode } from '../tests/e2e/support/node.mjs';
import { Postgres } from '../tests/e2e/support/postgres.mjs';
import { until } from '../tests/e2e/support/wait.mjs';

const MATCHES = Number(process.argv[2] ?? 100);
const SECONDS = Number(process.argv[3] ?? 20);
const SHORT_MATCHES = 40;
const PLAYERS = 10;
const SETTLE_S = 4;
const CLOCK_TICK_US = 10_000;

const server = await Postgres.create({ settings: { fsync: 'on', shared_buffers: '512MB' } });
const node = await startNode(undefined, { 'database-url': server.url() });
const observer = new pg.Client(server.url());
await observer.connect();
const rows = async (sql) => (await observer.query(sql)).rows;
const none = (sql) => until(async () => (await rows(sql)).length === 0, sql, 600_000);

/** Of the server's processes, those that have ended too, but not of the one that serves us. */
function cpuUs() {
  const stat = readFileSync(`/proc/${server.child.pid}/stat`, 'utf8').split(') ')[1].split(' ');
  let total = (Number(stat[13]) + Number(stat[14])) * CLOCK_TICK_US;
  try {
    for (const pid of server.pids().filter((pid) => pid !== observer.processID))
      total += parseInt(readFileSync(`/proc/${pid}/schedstat`, 'utf8')) / 1000;
  } catch {
    return cpuUs(); // one has just ended
  }
  return total;
}

async function sample() {
  const [counts] = await rows(`
    SELECT (pg_current_wal_insert_lsn() - '0/0')::float8 AS wal,
           pg_snapshot_xmax(pg_current_snapshot())::text::float8 AS writes,
           (SELECT coalesce(sum(length(bytes)), 0) FROM journal_chunks)::float8 AS journal`);
  return { ...counts, cpu: cpuUs(), seconds: performance.now() / 1000 };
}

const combine = (a, how) => Object.fromEntries(Object.keys(a).map((key) => [key, how(key)]));
const minus = (a, b) => combine(a, (key) => a[key] - b[key]);
const times = (a, factor) => combine(a, (key) => a[key] * factor);
const perSecond = (cost) => times(cost, 1 / cost.seconds);

async function costOf(work) {
  const before = await sample();
  await work();
  return minus(await sample(), before);
}

const costOfASecond = async () => perSecond(await costOf(() => sleep(SECONDS * 1000)));

/** One second under `flagrun load`. The matches are left waiting to be archived. */
async function liveCost(matches) {
  const flags = { url: node.url, 'matchmaker-key': MATCHMAKER_KEY, matches, players: PLAYERS };
  const args = Object.entries({ ...flags, 'warm-up': SETTLE_S, duration: SECONDS + 120 });
  const words = ['load', '--json', ...args.map(([name, value]) => `--${name}=${value}`)];
  const load = spawnChild(PROGRAM, words);
  const [report, log] = [json(load.stdout), text(load.stderr)];
  const connected = `SELECT FROM seats WHERE presence = 'connected'`;
  await until(async () => (await rows(connected)).length === matches * PLAYERS, 'the players');
  await sleep(SETTLE_S * 1000);
  const cost = await costOfASecond();

  load.kill('SIGINT');
  assert.equal(await load.exited, 0, await log);
  const { players, generator } = await report;
  const limit = generator.was_the_limit ? '; the generator was short of time' : '';
  console.error(`${matches} matches: ${players.delivered_hz.toFixed(1)} states a second${limit}`);
  await none(`SELECT FROM matches WHERE status = 'running'`);
  return cost;
}

async function archive() {
  await rows('UPDATE archive_jobs SET due_at = now()');
  await none('SELECT FROM archive_jobs');
  await node.sql('VACUUM journal_chunks');
}

/** A lobby is made, ten players connect, one team wins a rated match, and the lobby closes. */
async function shortMatch(number) {
  const players = Array.from({ length: PLAYERS }, (_, i) => ({ id: `p${number}.${i}` }));
  const rules = { countdown_s: 0, races: [{ kind: 'regular', target_score: 1, time_limit_s: 60 }] };
  const lobby = await node.call('POST', '/v1/lobbies', { rules, players, start: true });
  const clients = await play(lobby);
  await node.call('POST', `/v1/matches/${lobby.match_id}/score`, { team: 1, add: 1 });
  await clients[0].message('result');
  await none(`SELECT FROM matches WHERE status = 'running'`);
  await node.call('DELETE', `/v1/lobbies/${lobby.id}`);
}

async function shortMatches(first, count) {
  for (let number = first; number < first + count; number++) await shortMatch(number);
  await archive();
}

function printRow(label, { cpu, writes, wal, journal }) {
  const whole = (value) => Math.round(value).toLocaleString('en-US');
  const cells = [whole(cpu), Math.abs(writes).toFixed(2), whole(wal), whole(Math.max(journal, 0))];
  console.log(`| ${label} | ${cells.join(' | ')} |`);
}

// Archiving waits until it is measured.
await rows(`ALTER TABLE archive_jobs ALTER due_at SET DEFAULT 'infinity'`);
await shortMatches(0, 10); // statements are prepared, and pages are in memory
const idle = await costOfASecond();
const lessIdle = (cost) => minus(cost, times(idle, cost.seconds));
const once = lessIdle(await costOf(() => shortMatches(10, SHORT_MATCHES)));

const FEW = Math.ceil(MATCHES / 10);
const [few, many] = [await liveCost(FEW), await liveCost(MATCHES)];
const [{ played }] = await rows(`
  SELECT extract(epoch FROM sum(ended_at - started_at))::float8 AS played
    FROM matches JOIN archive_jobs ON id = match_id`);
const archiving = lessIdle(await costOf(archive));

console.log('| Work | CPU, µs | Write transactions | WAL, bytes | Journal, bytes |');
console.log('| --- | --- | --- | --- | --- |');
printRow('an idle node, each second', idle);
printRow(`a node with ${FEW} matches, each second`, few);
printRow(`a node with ${MATCHES} matches, each second`, many);
printRow('**one more live match, each second**', times(minus(many, few), 1 / (MATCHES - FEW)));
printRow('**archiving, for each second played**', times(archiving, 1 / played));
printRow('**once for each match**', times(once, 1 / SHORT_MATCHES));

const connections = await rows(`
  SELECT count(*) || ' ' || substr(application_name, 9) AS use FROM pg_stat_activity
   WHERE application_name LIKE 'flagrun %' GROUP BY application_name ORDER BY application_name`);
console.log(`\nThe node's connections: ${connections.map(({ use }) => use).join(', ')}`);

await observer.end();
await node.stop();
await server.stop();
