// Tests wait for conditions. The limit is generous, since it only decides how late a failure shows.
import { setTimeout as sleep } from 'node:timers/promises';

export const PATIENCE_MS = 40_000;

/** Polls until `check` gives something truthy, and returns that. */
export async function until(check, what = String(check), patienceMs = PATIENCE_MS) {
  const deadline = Date.now() + patienceMs;
  for (let pauseMs = 5; ; pauseMs = Math.min(2 * pauseMs, 100)) {
    const value = await check();
    if (value) return value;
    if (Date.now() > deadline) throw new Error(`gave up waiting for ${what}`);
    await sleep(pauseMs);
  }
}
