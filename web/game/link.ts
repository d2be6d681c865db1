// The page's address says where it plays. All of it is in the fragment, which browsers send nowhere.

import type { Seat } from '@flagrun/sdk';

export interface Link {
  seat: Seat | null;
  /** Brings a guest to a lobby. */
  invite: string | null;
}

export function readLink(): Link {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [ticket, ws_url] = [fields.get('ticket'), fields.get('ws')];
  const entry_ws_url = fields.get('entry') ?? undefined;
  const seat = ticket && ws_url ? { ticket, ws_url, entry_ws_url } : null;
  return { seat, invite: fields.get('invite') };
}

function fragmentOf({ seat, invite }: Link): string {
  const fields = { ticket: seat?.ticket, ws: seat?.ws_url, entry: seat?.entry_ws_url, invite };
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(fields)) if (value) query.set(name, value);
  return query.toString();
}

export function goTo(link: Link): void {
  location.hash = fragmentOf(link);
}

export function goHome(): void {
  goTo({ seat: null, invite: null });
}

export function inviteUrl(invite: string): string {
  return `${location.origin}${location.pathname}#${fragmentOf({ seat: null, invite })}`;
}

/** Whether the page's address works on this computer alone. */
export function isLoopback(): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(location.hostname);
}
