// A replay as it is being watched: where it stands, and how fast it runs. It knows no canvas.

import { blendScenes, type GameEvent, type Replay, type Scene } from '@flagrun/sdk';

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];

export class Playback {
  /** With a fraction. The replay's frame is the whole tick at or after it. */
  tick: number;
  speed = 1;
  isPlaying = false;
  /** Rises with each seek, so that a screen knows to drop its trails. */
  seekCount = 0;

  private earlierScene: Scene;
  private readonly listeners = new Set<() => void>();

  constructor(readonly replay: Replay) {
    this.tick = replay.frame.tick;
    this.earlierScene = replay.frame.scene;
  }

  get seconds(): number {
    return this.tick / this.replay.tickHz;
  }

  get scene(): Scene {
    const { scene, tick } = this.replay.frame;
    return blendScenes(this.earlierScene, scene, 1 - (tick - this.tick));
  }

  /** Returns a function that ends it. */
  listen(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  seek(tick: number): void {
    const frame = this.replay.seek(Math.round(tick));
    this.tick = frame.tick;
    this.earlierScene = frame.scene;
    this.seekCount++;
    this.announce();
  }

  skip(seconds: number): void {
    this.seek(this.tick + seconds * this.replay.tickHz);
  }

  setPlaying(isPlaying: boolean): void {
    if (isPlaying && this.tick >= this.replay.lastTick) this.seek(0);
    this.isPlaying = isPlaying;
    this.announce();
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    this.announce();
  }

  /** Lets real time pass, and returns what happened in it. */
  advance(elapsedS: number): GameEvent[] {
    if (!this.isPlaying) return [];
    const { replay } = this;
    const events = [];
    this.tick = Math.min(replay.lastTick, this.tick + elapsedS * this.speed * replay.tickHz);
    while (replay.frame.tick < this.tick) {
      this.earlierScene = replay.frame.scene;
      events.push(...(replay.step()?.events ?? []));
    }
    this.isPlaying = this.tick < replay.lastTick;
    this.announce();
    return events;
  }

  private announce(): void {
    for (const listener of this.listeners) listener();
  }
}
