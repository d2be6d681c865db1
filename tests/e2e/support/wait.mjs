// Tests wait for conditions. The limit is generous, since it only decides how late a failure shows.
//
// A wait usually ends some messages later than it could, which hides a test that counts on those
// messages until one day it fails. TEST_LAG=1 brings that day on: each socket lags by a time of its
// own, and a wait ends at the very message that satisfies it.
export const PATIENCE_MS = 40_000;
const LAG_MS_MAX = 80;

const sleepers = new Set();

function pause(ms) {
  return new Promise((done) => {
    const wake = () => (sleepers.delete(wake), done());
    sleepers.add(wake);
    setTimeout(wake, ms);
  });
}

/** Wraps the listeners of one socket, which are then called in their order, late under TEST_LAG. */
export function lagging() {
  if (!process.env.TEST_LAG) return (listener) => listener;
  const lagMs = Math.ceil(Math.random() * LAG_MS_MAX);
  const deliver = (listener, values) => {
    listener(...values);
    for (const wake of sleepers) wake();
  };
  return (listener) =>
    (...values) =>
      setTimeout(deliver, lagMs, listener, values);
}

/** Polls until `check` gives something truthy, and returns that. */
export async function until(check, what = String(check), patienceMs = PATIENCE_MS) {
  const deadline = Date.now() + patienceMs;
  for (let pauseMs = 5; ; pauseMs = Math.min(2 * pauseMs, 100)) {
    const value = await check();
    if (value) return value;
    if (Date.now() > deadline) throw new Error(`gave up waiting for ${what}`);
    await pause(pauseMs);
  }
}
