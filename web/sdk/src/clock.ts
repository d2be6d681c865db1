/** Estimates which of the server's ticks goes with a local time, from noisy observations. */

/** The estimate is a mean over about this many of the latest observations. */
const MEMORY = 60;
/** An observation that is further off than this may be a hiccup, and pulls no harder. */
const SURPRISE_TICKS = 0.8;
/** So many surprises in a row, all to one side, mean that the route or the server has changed. */
const SURPRISES_MAX = 4;

export class TickClock {
  /** The mean distance of observations from the estimate, in ticks. */
  jitter = 0;
  /** Observations since the estimate was last started afresh. */
  count = 0;
  private offset = 0;
  private surprises = 0;

  /** The estimate starts as `tick` at `timeMs`, which the first observation overrules. */
  constructor(
    readonly tickHz: number,
    tick: number,
    timeMs: number,
  ) {
    this.offset = tick - this.tickAt(timeMs);
  }

  /** With a fraction. */
  tickAt(timeMs: number): number {
    return (timeMs * this.tickHz) / 1000 + this.offset;
  }

  timeOf(tick: number): number {
    return ((tick - this.offset) * 1000) / this.tickHz;
  }

  observe(tick: number, timeMs: number): void {
    const error = tick - this.tickAt(timeMs);
    const side = Math.abs(error) > SURPRISE_TICKS ? Math.sign(error) : 0;
    this.surprises = side === Math.sign(this.surprises) ? this.surprises + side : side;
    if (Math.abs(this.surprises) >= SURPRISES_MAX) this.count = 0;

    if (this.count++ === 0) {
      this.offset += error;
      this.surprises = 0;
      return;
    }
    const pull = side ? side * SURPRISE_TICKS : error;
    const weight = 1 / Math.min(this.count, MEMORY);
    this.offset += pull * weight;
    this.jitter += (Math.abs(pull) - this.jitter) * weight;
  }
}
