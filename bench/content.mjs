// How loading grows with the size of tables: `flagrun check` on 10,000 and on 100,000 rows in each
// of the six tables, and on one table with far too many. Usage: node bench/content.mjs
import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const PROGRAM = fileURLToPath(new URL('../build/flagrun', import.meta.url));
const RUNS = 5;
const FIRST_ID = 100; // past the shipped ones

// Row i of each table, by column. Rows refer to rows far away, and names are in no order.
const name = (kind, i) => `${kind}_${(Math.imul(i, 2654435761) >>> 0).toString(36)}`;
const ROWS = {
  flags: (i) => ({ name: name('flag', i), score: 1, max_health: 100 }),
  buffs: (i) => ({ name: name('buff', i), duration_s: 2.5, attack: 10, tags: `tag${i % 32}` }),
  actions: (i) => ({
    id: i,
    name: name('action', i),
    ...(i < 50_000
      ? { run_type: 'add_buff', parameters: `buff=${name('buff', i)} seconds=3` }
      : { run_type: 'give_item', parameters: `item=${name('item', i)} count=2` }),
  }),
  event_actions: (i) => ({ id: i, name: name('event', i), effect_1: name('action', i) }),
  abilities: (i) => ({ name: name('ability', i), kind: 'event', event_action: name('event', i) }),
  items: (i) => ({
    name: name('item', i),
    description: 'Something that a player would want to pick up.',
    type: 'consumable',
    event_action: name('event', i),
  }),
};

const scratch = mkdtempSync(join(tmpdir(), 'flagrun-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));

/** The shipped content, with rows FIRST_ID up to `count` added to each of `tables`. */
function makeFolder(count, tables) {
  const folder = join(scratch, String(count));
  const exported = spawnSync(PROGRAM, ['content', 'export', folder], { encoding: 'utf8' });
  if (exported.status !== 0) throw new Error(exported.stderr ?? 'run scripts/build first');
  for (const table of tables) {
    const path = join(folder, `${table}.csv`);
    const columns = readFileSync(path, 'utf8').split('\n')[0].split(',');
    const lines = [];
    for (let i = FIRST_ID; i < count; i++) {
      const row = ROWS[table](i);
      lines.push(`${columns.map((column) => row[column] ?? '').join(',')}\n`);
    }
    appendFileSync(path, lines.join(''));
  }
  return folder;
}

/** The least processor time and peak memory of several runs, since noise only ever adds. */
function measure(folder, expectedStatus) {
  const runs = Array.from({ length: RUNS }, () => {
    const run = spawnSync('time', ['-f', '%U %S %M', PROGRAM, 'check', folder], {
      encoding: 'utf8',
    });
    if (run.error) throw new Error('this needs GNU time: apt install time');
    if (run.status !== expectedStatus) throw new Error(run.stderr);
    const [user, system, kib] = run.stderr.trim().split('\n').at(-1).split(' ').map(Number);
    return { ms: 1000 * (user + system), mib: kib / 1024 };
  });
  return {
    ms: Math.min(...runs.map(({ ms }) => ms)),
    mib: Math.min(...runs.map(({ mib }) => mib)),
  };
}

const all = Object.keys(ROWS);
const base = measure(makeFolder(0, []), 0);
const beyondBase = ({ ms, mib }) => ({ ms: ms - base.ms, mib: mib - base.mib });
const small = beyondBase(measure(makeFolder(10_000, all), 0));
const large = beyondBase(measure(makeFolder(100_000, all), 0));
const refused = beyondBase(measure(makeFolder(1_000_000, ['flags']), 1));

const line = ({ ms, mib }) => ({
  'CPU ms': Math.round(ms),
  MiB: Math.round(mib),
  'time ratio': Number((ms / small.ms).toFixed(1)),
  'memory ratio': Number((mib / small.mib).toFixed(1)),
});
console.log(
  `Beyond the shipped content's ${base.ms.toFixed(0)} ms and ${base.mib.toFixed(0)} MiB:`,
);
console.table({
  '6 x 10,000 rows': line(small),
  '6 x 100,000 rows': line(large),
  '1 x 1,000,000 rows, refused': line(refused),
});
