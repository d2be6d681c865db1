// The figures of the debug overlay, each over the last whole second.

import { type Client, TILE_UNITS } from '@flagrun/sdk';

const PERIOD_MS = 1000;

export class Meter {
  framesPerS = 0;
  bytesInPerS = 0;
  bytesOutPerS = 0;
  /** The largest correction of the predicted position. */
  errorTiles = 0;
  private period = this.emptyPeriod(0, 0);

  constructor(private readonly client: Client) {
    client.on('reconciled', (units) => {
      this.period.errorUnits = Math.max(this.period.errorUnits, units);
    });
  }

  countFrame(): void {
    const { period } = this;
    const elapsedMs = performance.now() - period.startMs;
    period.frames++;
    if (elapsedMs < PERIOD_MS) return;

    const { bytesReceived, bytesSent } = this.client.traffic;
    const perSecond = (count: number) => Math.round((count * 1000) / elapsedMs);
    this.framesPerS = perSecond(period.frames);
    this.bytesInPerS = perSecond(bytesReceived - period.bytesReceived);
    this.bytesOutPerS = perSecond(bytesSent - period.bytesSent);
    this.errorTiles = period.errorUnits / TILE_UNITS;
    this.period = this.emptyPeriod(bytesReceived, bytesSent);
  }

  private emptyPeriod(bytesReceived: number, bytesSent: number) {
    return { startMs: performance.now(), frames: 0, errorUnits: 0, bytesReceived, bytesSent };
  }
}
