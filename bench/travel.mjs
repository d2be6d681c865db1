// How long a change of map takes: from sending an admin's order to a player's `world` message.
// Usage: scripts/build && node bench/travel.mjs
import { play } from '../tests/e2e/support/client.mjs';
import { DUEL, startNode } from '../tests/e2e/support/node.mjs';

const TRAVELS = 50;
const rows = Array.from({ length: 256 }, (_, row) => (row ? '' : 'A1a2B').padEnd(256, '.'));
const destinations = { '11 × 3': DUEL, '256 × 256': { name: 'vast', rows } };

// The node's own PostgreSQL, which syncs each commit to disk.
const node = await startNode(null, { 'database-url': null });
for (const [size, map] of Object.entries(destinations)) {
  const lobby = await node.startDuel({ races: [{ kind: 'timed', time_limit_s: 600 }] });
  const [player] = await play(lobby);
  const times = [];
  while (times.length < TRAVELS) {
    const arrival = new Promise((done) => {
      player.onMessage = ({ type }) => type === 'world' && done(performance.now());
    });
    const orderedAt = performance.now();
    await node.call('POST', `/v1/matches/${lobby.match_id}/travel`, { map });
    times.push((await arrival) - orderedAt);
    await player.until(
      () => player.state.world === player.world.world && player.phase === 'playing',
    );
  }
  times.sort((a, b) => a - b);
  const [median, worst] = [times[TRAVELS / 2], times.at(-1)].map((ms) => ms.toFixed(0));
  console.log(`${size}: median ${median} ms, worst ${worst} ms of ${TRAVELS} travels at 30 Hz`);
}
await node.stop();
