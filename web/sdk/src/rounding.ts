/** Inputs as the server reads them, which prediction must match exactly. */

/** What a move axis of 1 is to the movement step. */
export const AXIS_MAX = 127;

/** The whole number that the server makes of a move axis. Halves round away from zero. */
export function axisToInteger(axis: number): number {
  const size = Math.floor(Math.min(Math.abs(axis), 1) * AXIS_MAX + 0.5) || 0;
  return axis < 0 ? 0 - size : size;
}

/** The whole degrees, 0 to 359, that the server makes of an aim. */
export function aimToInteger(aim: number): number {
  const degrees = Math.sign(aim) * Math.floor(Math.abs(aim) + 0.5);
  return ((degrees % 360) + 360) % 360 || 0;
}
