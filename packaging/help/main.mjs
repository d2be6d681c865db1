// Usage: node packaging/help/main.mjs PROGRAM man|bash|fish FILE
// The manual page and the completions are made from the program's --help, so they cannot drift.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { bash, fish } from './completion.mjs';
import { man } from './man.mjs';
import { readHelp } from './read.mjs';

const [program, format, file] = process.argv.slice(2);
const text = { man, bash, fish }[format](readHelp(program));
process.umask(0o022);
mkdirSync(dirname(file), { recursive: true });
writeFileSync(file, text);
