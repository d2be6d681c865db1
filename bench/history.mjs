// How long each history query takes with a million matches, against ten thousand.
// Usage: node bench/history.mjs [MATCHES]
import { FIRST_START, idOf, loadHistory } from '../tests/e2e/support/history.mjs';
import { ADMIN_KEY, startNode } from '../tests/e2e/support/node.mjs';

const SMALL = 10_000;
const LARGE = Number(process.argv[2] ?? 1_000_000);
const ROUNDS = 41;
const RATIO_MAX = 3;
const MATCHES_PER_PLAYER = 200;

async function prepare(count) {
  console.error(`loading ${count} matches`);
  const node = await startNode(undefined);
  await loadHistory(node.databaseUrl, count, (4 * count) / MATCHES_PER_PLAYER);
  await node.sql('VACUUM');

  const middle = new Date(Date.parse(FIRST_START) + (count / 4) * 60_000).toISOString();
  const day = middle.slice(0, 10);
  const cursorOf = async (query) => (await node.call('GET', `/v1/matches?${query}`)).next_cursor;
  const queries = {
    'newest first': 'matches',
    'a page in the middle': `matches?cursor=${await cursorOf(`to=${middle}`)}`,
    player: 'matches?player=p7',
    'player and mode': 'matches?player=p7&mode=classic',
    'player and map': 'matches?player=p7&map=foundry',
    lobby: `matches?lobby=${idOf(count / 2)}`,
    mode: 'matches?mode=blitz',
    map: 'matches?map=pit',
    'status (none match)': 'matches?status=running',
    outcome: 'matches?outcome=aborted',
    'mode and outcome': 'matches?mode=classic&outcome=draw',
    'mode, map and outcome': 'matches?mode=classic&map=foundry&outcome=aborted',
    'mode and map (none match)': 'matches?mode=blitz&map=pit',
    'mode and outcome (none match)': 'matches?mode=blitz&outcome=draw',
    'map and outcome (none match)': 'matches?map=foundry&outcome=draw',
    'map and status (none match)': 'matches?map=foundry&status=running',
    'from and to': `matches?from=${day}&to=${day}`,
    stored_after: `matches?stored_after=${await cursorOf(`stored_after=&from=${middle}`)}`,
    'CSV of 500': 'matches?format=csv&limit=500',
    'one player': 'players/p7',
    leaderboard: 'leaderboard',
  };
  return { node, queries };
}

async function timeMs({ node, queries }, name) {
  const start = performance.now();
  const headers = { authorization: `Bearer ${ADMIN_KEY}` };
  const response = await fetch(`${node.url}/v1/${queries[name]}`, { headers });
  const text = await response.text();
  if (!response.ok) throw new Error(`${name}: ${text}`);
  return performance.now() - start;
}

const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

const sizes = [await prepare(SMALL), await prepare(LARGE)];
console.log(`| Query | ${SMALL} matches, ms | ${LARGE} matches, ms | Ratio |`);
console.log('| --- | --- | --- | --- |');
for (const name of Object.keys(sizes[0].queries)) {
  // The sizes take turns, so that whatever else the machine does falls on both.
  const times = sizes.map(() => []);
  for (let round = 0; round < ROUNDS; round++)
    for (const [i, size] of sizes.entries()) times[i].push(await timeMs(size, name));
  const [small, large] = times.map(median);
  const figures = [small, large, large / small].map((figure) => figure.toFixed(1));
  console.log(`| ${name} | ${figures.join(' | ')} |`);
  if (large > RATIO_MAX * small) process.exitCode = 1;
}

const [{ bytes }] = await sizes[1].node.sql('SELECT pg_database_size(current_database()) AS bytes');
console.log(`\n${Math.round(bytes / LARGE)} bytes of rows and indexes for each match.`);
await Promise.all(sizes.map(({ node }) => node.stop()));
