// Times are shown in the admin's own zone and manner, with UTC on hover.

const DAY_MS = 24 * 60 * 60 * 1000;
const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' });
const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });

export function zoneName(): string {
  return CLOCK.resolvedOptions().timeZone.replaceAll('_', ' ');
}

/** An hour of the local day that lies `days` from today. */
export function localHour(days: number, hour = 0): Date {
  const now = new Date();
  return new Date(now.getFullYear(), now.getMonth(), now.getDate() + days, hour);
}

function dayText(date: Date): string {
  const midnightMs = new Date(date).setHours(0, 0, 0, 0);
  const daysAgo = Math.round((localHour(0).getTime() - midnightMs) / DAY_MS);
  return ['Today', 'Yesterday'][daysAgo] ?? DAY.format(date);
}

export function Time({ at }: { at: string }) {
  const date = new Date(at);
  return (
    <time dateTime={at} title={`${date.toISOString().slice(0, 19).replace('T', ' ')} UTC`}>
      {dayText(date)}, {CLOCK.format(date)}
    </time>
  );
}

/** Up to now, if there is no end yet. */
export function secondsBetween(start: string, end: string | null): number {
  return Math.round(((end ? Date.parse(end) : Date.now()) - Date.parse(start)) / 1000);
}

/** What a `datetime-local` field holds for a time. Empty if it is no time. */
export function toField(at: string | undefined): string {
  const date = new Date(at ?? NaN);
  if (Number.isNaN(date.getTime())) return '';
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}
