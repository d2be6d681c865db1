// The bytes that one match leaves in the database. Bots play five against five, in real time.
// Usage: node bench/storage.mjs [SECONDS]
import { startNode } from '../tests/e2e/support/node.mjs';
import { until } from '../tests/e2e/support/wait.mjs';

const SECONDS = Number(process.argv[2] ?? 300);
const MATCHES = 10;
const PARTS = {
  result: ['matches', 'match_teams', 'match_races', 'match_race_teams', 'match_players'],
  events: ['match_events'],
  replay: ['match_replays'],
  journal: ['match_journals'],
};

const node = await startNode(undefined);
const players = Array.from({ length: 10 }, (_, i) => ({ id: `b${i}`, bot: true }));
const rules = { races: [{ kind: 'timed', time_limit_s: SECONDS }] };
for (let seed = 1; seed <= MATCHES; seed++)
  await node.call('POST', '/v1/lobbies', { rules, players, seed, start: true });
await until(
  async () => (await node.sql('SELECT FROM match_replays')).length === MATCHES,
  'the replays',
  (SECONDS + 120) * 1000,
);

console.log('| Part | Rows | Bytes |\n| --- | --- | --- |');
for (const [part, tables] of Object.entries(PARTS)) {
  const sizes = tables.map((table) => `SELECT pg_column_size(ROW(t.*)) AS size FROM ${table} t`);
  const [{ count, sum }] = await node.sql(
    `SELECT count(*), sum(size) FROM (${sizes.join(' UNION ALL ')}) sizes`,
  );
  console.log(`| ${part} | ${Math.round(count / MATCHES)} | ${Math.round(sum / MATCHES)} |`);
}
await node.stop();
