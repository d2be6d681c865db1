/** The server's own movement step, compiled to WebAssembly. */

import type { GameMap, Motion } from './protocol.js';

/** A move as the step takes it: whole numbers from -127 to 127. */
export type Move = readonly [x: number, y: number];

/** The fields of the module's `struct motion`, in order. */
const FIELDS = [
  'x',
  'y',
  'rest_x',
  'rest_y',
  'radius',
  'speed',
  'boost_percent',
  'dash_ticks',
  'dash_x',
  'dash_y',
] as const;

interface Module {
  memory: { buffer: ArrayBuffer };
  motion(): number;
  cells(): number;
  set_size(width: number, height: number): void;
  step(moveX: number, moveY: number): void;
  dash(moveX: number, moveY: number, aim: number, distance: number, ticks: number): void;
}

/** Pure functions of their arguments, so any number of clients may share one instance. */
export class MotionStep {
  private readonly fields: Int32Array;
  private map: GameMap | null = null;

  /** `bytes` are a node's `/motion.wasm`, or this package's `@flagrun/sdk/motion.wasm`. */
  static async load(bytes: ArrayBuffer | Uint8Array): Promise<MotionStep> {
    const { instance } = await WebAssembly.instantiate(bytes as ArrayBuffer);
    return new MotionStep(instance.exports as unknown as Module);
  }

  private constructor(private readonly module: Module) {
    this.fields = new Int32Array(module.memory.buffer, module.motion(), FIELDS.length);
  }

  /** The motion one tick later. */
  step(motion: Motion, move: Move, map: GameMap): Motion {
    if (map !== this.map) this.loadMap(map);
    return this.run(motion, () => this.module.step(...move));
  }

  /** The motion with a dash begun: along the move, or along the aim if the player stands. */
  dash(motion: Motion, move: Move, aim: number, distance: number, ticks: number): Motion {
    return this.run(motion, () => this.module.dash(...move, aim, distance, ticks));
  }

  private run(motion: Motion, change: () => void): Motion {
    const changed = { ...motion };
    FIELDS.forEach((field, i) => (this.fields[i] = motion[field]));
    change();
    FIELDS.forEach((field, i) => (changed[field] = this.fields[i] ?? 0));
    return changed;
  }

  private loadMap(map: GameMap): void {
    const cells = Uint8Array.from(map.rows.join(''), (cell) => cell.charCodeAt(0));
    new Uint8Array(this.module.memory.buffer).set(cells, this.module.cells());
    this.module.set_size(map.rows[0]?.length ?? 0, map.rows.length);
    this.map = map;
  }
}
