import { useLayoutEffect, useReducer } from 'preact/hooks';
import type { Playback } from './playback.js';

/** Reads a plain value from a playback, and renders again only when that value changes. */
export function usePlayback<Value>(
  playback: Playback | null,
  read: (playback: Playback) => Value,
): Value | undefined {
  const [, refresh] = useReducer((count: number) => count + 1, 0);
  const value = playback ? read(playback) : undefined;
  useLayoutEffect(() => playback?.listen(() => read(playback) !== value && refresh(null)));
  return value;
}
