// The calls that a visitor without a key may make.

import type { Seat } from '@flagrun/sdk';

export interface Offer {
  guests: boolean;
  modes: { name: string; teams: number; team_size: number }[];
}

export interface PlayRequest {
  name?: string;
  mode?: string;
  invite?: string;
}

const PATIENCE_MS = 15_000;

const PROBLEMS: Record<string, string> = {
  forbidden: 'This server does not take guests.',
  rate_limited: 'That was too many games in a short time. Try again in a minute.',
  lobby_full: 'That match is full.',
  lobby_closed: 'That match is over.',
  not_found: 'That invitation is no longer good.',
  no_capacity: 'The server is full. Try again in a moment.',
  database_unavailable: 'The server cannot start a match just now. Try again in a moment.',
};

/** Throws an Error whose message is for the player. */
async function call<Reply>(options: RequestInit): Promise<Reply> {
  const response = await fetch('v1/play', {
    ...options,
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => {
    throw new Error('The server cannot be reached.');
  });
  if (response.ok) return response.json();
  const { code = '', detail }: { code?: string; detail?: string } = await response
    .json()
    .catch(() => ({}));
  throw new Error(PROBLEMS[code] ?? detail ?? `The server answered ${response.status}.`);
}

export function fetchOffer(): Promise<Offer> {
  return call({});
}

export function requestSeat(request: PlayRequest): Promise<Seat & { invite: string }> {
  const headers = { 'content-type': 'application/json' };
  return call({ method: 'POST', headers, body: JSON.stringify(request) });
}
