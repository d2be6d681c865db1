import { parseArgs } from 'node:util';

/** Reads options that are whole numbers, given their defaults. Anything else ends the process. */
export function readOptions(command, defaults) {
  const names = Object.keys(defaults);
  try {
    const options = Object.fromEntries(names.map((name) => [name, { type: 'string' }]));
    const given = Object.entries(parseArgs({ options }).values).map(([name, text]) => {
      const least = name === 'seed' ? 0 : 1;
      if (/^\d{1,9}$/.test(text) && Number(text) >= least) return [name, Number(text)];
      throw new Error(`--${name} takes a whole number from ${least} up, not "${text}"`);
    });
    return { ...defaults, ...Object.fromEntries(given) };
  } catch (error) {
    console.error(error.message);
    console.error(`usage: ${command} ${names.map((name) => `[--${name} N]`).join(' ')}`);
    return process.exit(2);
  }
}
