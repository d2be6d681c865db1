// The chase behind the title: a scripted scene, drawn by the real arena with no server.

import { type Defs, type Scene, type ScenePlayer, TILE_UNITS } from '@flagrun/sdk';
import type { WorldMessage } from '@flagrun/sdk';
import { Arena } from '../arena/arena.js';
import { TURN } from '../arena/paint.js';
import { ACCENT } from '../arena/palette.js';
import { runFrames } from './frames.js';

const ROWS = [
  '###############################',
  '#####.......#######.......#####',
  '###.........................###',
  '##...##.........b.......##...##',
  '#....##.................##....#',
  '#.............................#',
  '#.1.........................2.#',
  '#A...........................B#',
  '#A.1.......................2.B#',
  '#A...........................B#',
  '#.1.........................2.#',
  '#.............................#',
  '#....##.................##....#',
  '##...##.......b.........##...##',
  '###.........................###',
  '#####.......#######.......#####',
  '###############################',
];

/** Only what the arena reads in order to draw this scene. */
const WORLD = {
  map: { name: 'title', rows: ROWS },
  defs: {
    tuning: { player_radius: 0.42 * TILE_UNITS },
    flags: { lime: { colour: ACCENT, score: 1 }, gold: { colour: '#ffcf3f', score: 3 } },
    items: { medkit: { icon: 'heart' }, boots: { icon: 'boot' } },
    abilities: { attack: { kind: 'beam', range: 4.5 * TILE_UNITS } },
  } as unknown as Defs,
} as WorldMessage;

const LAP_S = 9;
const SHOT_MS = 420;
/** Each runs the same oval, so many laps behind the leader and so many tiles outside it. */
const RUNNERS = [
  { team: 1, behind: 0, wide: 0 },
  { team: 2, behind: 0.09, wide: 0.5 },
  { team: 2, behind: 0.14, wide: -0.3 },
  { team: 1, behind: 0.22, wide: 0.3 },
  { team: 2, behind: 0.5, wide: 0.2 },
  { team: 1, behind: 0.6, wide: -0.2 },
  { team: 1, behind: 0.66, wide: 0.5 },
];
const CHASERS = [1, 5, 2, 3, 6];

function cell(column: number, row: number) {
  return { x: (column + 0.5) * TILE_UNITS, y: (row + 0.5) * TILE_UNITS };
}

function sceneAt(timeS: number): Scene {
  const players = RUNNERS.map(({ team, behind, wide }, slot): ScenePlayer => {
    const radians = (timeS / LAP_S - behind) * TURN + 0.06 * Math.sin(timeS * 2 + slot);
    const at = cell(15 + (7.8 + wide) * Math.cos(radians), 8 + (4.6 + wide) * Math.sin(radians));
    const heading = Math.atan2(4.6 * Math.cos(radians), -7.8 * Math.sin(radians));
    const aim = (heading * 360) / TURN + 14;
    const looks = { name: '', bot: true, connected: true, knocked_out: false, immune: false };
    return { slot, participant: slot, team, ...at, aim, ...looks, running: [] };
  });
  const carried = (type: string, slot: number) => {
    const { x = 0, y = 0 } = players[slot] ?? {};
    return { uid: slot, type, x, y, carrier: slot };
  };
  return {
    players,
    flags: [carried('lime', 0), carried('gold', 4)],
    goals: [7, 8, 9].flatMap((row) => [
      { team: 1, ...cell(1, row) },
      { team: 2, ...cell(29, row) },
    ]),
    pickups: [
      { uid: 1, item: 'medkit', ...cell(16, 3) },
      { uid: 2, item: 'boots', ...cell(14, 13) },
    ],
  };
}

/** Returns a function that stops it. */
export function startBackdrop(canvas: HTMLCanvasElement): () => void {
  const arena = new Arena(canvas);
  const isStill = matchMedia('(prefers-reduced-motion: reduce)').matches;
  let shots = 0;
  arena.setWorld(WORLD);
  return runFrames(() => {
    const timeMs = performance.now();
    arena.draw(sceneAt(isStill ? 0 : timeMs / 1000), { bare: true, fill: true });
    if (isStill || timeMs < shots * SHOT_MS) return;
    shots = Math.ceil(timeMs / SHOT_MS);
    arena.showAbility(CHASERS[shots % CHASERS.length] ?? 0, 'attack', null);
  });
}
