// The frame loop. A device too slow for every frame would draw them back to back, while the socket's
// messages queued behind them and the game fell seconds into the past. So a slow frame earns a rest.

/** A frame that keeps the page busy for longer than this is slow. */
const SLOW_MS = 20;
/** The rest, as a share of the time by which the frame was too slow. */
const REST_SHARE = 0.6;
const REST_MS_MAX = 150;

/** Calls `draw` for each frame, until the returned function is called. */
export function runFrames(draw: () => void): () => void {
  let isRunning = true;
  const request = () => requestAnimationFrame(frame);
  const frame = () => {
    if (!isRunning) return;
    const startMs = performance.now();
    // The browser paints after this callback and before the next timer.
    setTimeout(() => {
      const overMs = performance.now() - startMs - SLOW_MS;
      if (overMs > 0) setTimeout(request, Math.min(REST_MS_MAX, overMs * REST_SHARE));
      else request();
    });
    draw();
  };
  request();
  return () => (isRunning = false);
}
