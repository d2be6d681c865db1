// What the game says, in the player's words rather than the protocol's.

import type { Attributes, Ending, RaceKind, RefusalCode } from '@flagrun/sdk';

/** A name from the content tables, fit to be read: `swift_boots` becomes `Swift boots`. */
export function title(name: string): string {
  return name.replaceAll('_', ' ').replace(/^./u, (first) => first.toUpperCase());
}

export function clockText(seconds: number): string {
  const whole = Math.max(0, Math.ceil(seconds));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, '0')}`;
}

export function attributesText(attributes: Attributes): string {
  return Object.entries(attributes)
    .map(([name, value]) => {
      const unit = name === 'health' || name === 'mana' ? '' : '%';
      return `${value > 0 ? '+' : ''}${value}${unit} ${name.replaceAll('_', ' ')}`;
    })
    .join(', ');
}

export function raceGoal(kind: RaceKind, targetScore: number): string {
  if (kind === 'regular') return `First to ${targetScore}`;
  return kind === 'overtime' ? 'Next score wins' : 'Most points wins';
}

/** Null for what is not worth interrupting the player for. Others use the server's `detail`. */
export const REFUSALS: Partial<Record<RefusalCode, string | null>> = {
  stale_world: null,
  already_running: null,
  not_running: null,
  cooldown: null,
  knocked_out: null,
  not_playing: 'The race has not begun',
  not_granted: 'You no longer have it',
  blocked: 'Blocked right now',
  no_mana: 'Not enough mana',
  not_carrying: 'You have no flag',
  no_target: 'No teammate in range and in sight',
  not_owned: 'You have none left',
  not_usable: 'Other items use it up',
  level_too_low: 'Your level is too low',
  inventory_full: 'Your bag is full',
};

export const ENDINGS: Record<
  Ending['reason'],
  { heading: string; text: string; canRetry: boolean }
> = {
  closed: { heading: 'Disconnected', text: 'Your seat is kept for a while.', canRetry: true },
  left: { heading: 'You left', text: 'Your seat is free for someone else.', canRetry: false },
  lobby_closed: {
    heading: 'Lobby closed',
    text: 'This lobby has come to an end.',
    canRetry: false,
  },
  bad_ticket: {
    heading: 'This link does not work',
    text: 'Its ticket is not valid here. Was the link copied whole?',
    canRetry: false,
  },
  seat_gone: {
    heading: 'Your seat is gone',
    text: 'You left, were away for too long, or were removed.',
    canRetry: false,
  },
  replaced: {
    heading: 'Playing elsewhere',
    text: 'Your seat was opened in another tab or on another device.',
    canRetry: true,
  },
  bad_message: {
    heading: 'Disconnected',
    text: 'The server did not understand this page. It may have been updated.',
    canRetry: true,
  },
  unreachable: { heading: 'No connection', text: 'The server cannot be reached.', canRetry: true },
};
