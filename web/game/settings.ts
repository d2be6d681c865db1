// What the browser remembers between visits. Where it refuses storage, the defaults serve.

const DEFAULTS = { name: '', muted: false, seenControls: false };

type Settings = typeof DEFAULTS;

const KEY = 'flagrun.settings';

function load(): Settings {
  try {
    return { ...DEFAULTS, ...JSON.parse(localStorage.getItem(KEY) ?? '{}') };
  } catch {
    return { ...DEFAULTS };
  }
}

export const settings: Readonly<Settings> = load();

export function changeSettings(changes: Partial<Settings>): void {
  Object.assign(settings, changes);
  try {
    localStorage.setItem(KEY, JSON.stringify(settings));
  } catch {
    // They still hold until the page is closed.
  }
}
