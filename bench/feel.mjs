// Usage: node bench/feel.mjs [--seconds 60] [--round-trip-ms 150] [--jitter-ms 30]
//
// How the game feels on a poor line. One SDK client runs about an empty hall through a local proxy,
// changing direction as a player on a keyboard does, and draws 60 frames a second. Each direction of
// the proxy adds half the round trip, give or take half the jitter, so that round trips vary by the
// whole jitter either way.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import WebSocket from 'ws';
import { Line } from '../tests/e2e/support/line.mjs';
import { BUILD } from '../tests/e2e/support/machine.mjs';
import { startNode } from '../tests/e2e/support/node.mjs';
import { until } from '../tests/e2e/support/wait.mjs';

const { Client, MotionStep, TILE_UNITS } = await import(
  pathToFileURL(join(BUILD, 'sdk/index.mjs'))
);

const FRAME_MS = 1000 / 60;
const HALL_TILES = 120;
const HOLD_MS = { least: 120, most: 600 };
const MOVES = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => [x, y]));
const TARGET_TILES = 0.25;

function readOptions() {
  const defaults = { seconds: 60, 'round-trip-ms': 150, 'jitter-ms': 30 };
  const names = Object.keys(defaults);
  const { values } = parseArgs({
    options: Object.fromEntries(names.map((name) => [name, { type: 'string' }])),
  });
  return names.map((name) => Number(values[name] ?? defaults[name]));
}

function hall() {
  const rows = Array.from({ length: HALL_TILES }, () => '.'.repeat(HALL_TILES));
  rows[0] = 'Aa2B'.padEnd(HALL_TILES, '.');
  rows[HALL_TILES / 2] = '1'.padStart(HALL_TILES / 2, '.').padEnd(HALL_TILES, '.');
  return { name: 'hall', rows };
}

/** Waits for the next frame, and gives the velocity that it shows, in units a millisecond. */
async function drawFrame(client) {
  const look = () => ({
    ...client.view().scene.players.find(({ slot }) => slot === client.me.slot),
    timeMs: performance.now(),
  });
  const from = look();
  await sleep(FRAME_MS);
  const to = look();
  return ['x', 'y'].map((axis) => (to[axis] - from[axis]) / (to.timeMs - from.timeMs));
}

/** For each change of direction, how many frames passed until the picture was nearer to the new one. */
async function runAbout(client, seconds) {
  const speed = client.world.defs.tuning.speed_per_s / 1000;
  const gap = ([vx, vy], [x, y]) => {
    const scale = speed / (Math.hypot(x, y) || 1);
    return Math.hypot(vx - x * scale, vy - y * scale);
  };
  const responses = [];
  let move = [0, 0];
  for (const endMs = performance.now() + 1000 * seconds; performance.now() < endMs;) {
    const before = move;
    const others = MOVES.filter((other) => String(other) !== String(before));
    move = others[Math.floor(Math.random() * others.length)];
    client.move(...move);

    const untilMs =
      performance.now() + HOLD_MS.least + Math.random() * (HOLD_MS.most - HOLD_MS.least);
    const frames = [];
    while (performance.now() < untilMs) frames.push(await drawFrame(client));
    responses.push(
      frames.findIndex((shown) => gap(shown, move) < gap(shown, before)) + 1 || Infinity,
    );
  }
  return responses;
}

function report(responses, errors, roundTripMs) {
  const share = (list, test) =>
    `${((100 * list.filter(test).length) / (list.length || 1)).toFixed(2)}%`;
  const corrections = errors.filter((tiles) => tiles > 0);
  const isSmall = (tiles) => tiles < TARGET_TILES;
  const sorted = [...errors].sort((a, b) => a - b);
  const rows = {
    'round trip, as the client measures it': `${roundTripMs.toFixed(0)} ms`,
    'changes of direction': responses.length,
    '  shown on the next frame': share(responses, (frames) => frames === 1),
    'states reconciled': errors.length,
    '  with no error at all': share(errors, (tiles) => tiles === 0),
    '  with an error under a quarter of a tile': share(errors, isSmall),
    '  99th percentile of the error': `${sorted[Math.floor(0.99 * sorted.length)].toFixed(3)} tiles`,
    '  largest error': `${sorted.at(-1).toFixed(3)} tiles`,
    'states with any error': corrections.length,
    '  of those, under a quarter of a tile': share(corrections, isSmall),
  };
  for (const [name, value] of Object.entries(rows)) console.log(name.padEnd(44), String(value));
}

const [seconds, roundTripMs, jitterMs] = readOptions();
const node = await startNode();
const line = await Line.open(
  node.flags['ws-port'],
  () => roundTripMs / 2 + (Math.random() - 0.5) * jitterMs,
);
const { seats } = await node.startDuel({
  maps: [hall()],
  countdown_s: 3,
  races: [{ kind: 'timed', time_limit_s: seconds + 60 }],
});
const motion = await MotionStep.load(readFileSync(join(BUILD, 'web/motion.wasm')));
const client = new Client(line.seat(seats.p1), { WebSocket, motion });
const opponent = new Client(seats.p2, { WebSocket });
await until(() => client.state?.common.phase === 'playing');

const errors = [];
client.on('reconciled', (units) => errors.push(units / TILE_UNITS));
report(await runAbout(client, seconds), errors, client.traffic.roundTripMs);

client.close();
opponent.close();
line.close();
await node.stop();
process.exit(); // the database of the test helpers goes with the process
