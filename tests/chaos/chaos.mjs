// Plays matches while faults strike at random, then checks that nothing was lost without leave.
import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '../e2e/support/wait.mjs';
import { checkAll } from './checks.mjs';
import { CLUSTER_FAULTS, ONE_NODE_FAULTS, expectNoCrash } from './faults.mjs';
import { Ledger } from './ledger.mjs';
import { readOptions } from './options.mjs';
import { Random } from './random.mjs';
import { PATIENCE_MS, Site } from './site.mjs';
import { Table } from './table.mjs';

const TICK_HZ = 30;
const CALM_MS_MAX = 700;

const options = readOptions('scripts/chaos', {
  seed: randomInt(1_000_000),
  faults: 200,
  nodes: 1,
  matches: 8,
  'unshipped-ms': 1000,
});
const ledger = new Ledger();

async function injectFaults(site, tables) {
  const playResumes = () => {
    const now = Date.now();
    const check = () => (expectNoCrash(site), tables.every((t) => t.hasPlayedSince(now)));
    return until(check, 'play to go on', PATIENCE_MS);
  };
  const unshippedTicksMax = (options['unshipped-ms'] * TICK_HZ) / 1000;
  const faults = options.nodes > 1 ? CLUSTER_FAULTS : ONE_NODE_FAULTS;
  const names = new Random(options.seed).deal(Object.keys(faults));

  await playResumes();
  for (let number = 1; number <= options.faults; number++) {
    const random = new Random(`${options.seed} fault ${number}`);
    await sleep(random.between(0, CALM_MS_MAX));
    const fault = ledger.beginFault(names.next().value);
    const node = random.pick(site.nodes);
    console.error(`${new Date().toISOString()} ${number}/${options.faults} ${fault.name}`);
    await faults[fault.name]({ site, node, random, fault, playResumes, unshippedTicksMax });
    await playResumes();
  }
}

function tally(faults) {
  const pausesMs = faults.flatMap((fault) => fault.pausesMs).sort((a, b) => a - b);
  const total = (count) => faults.reduce((sum, fault) => sum + count(fault), 0);
  return {
    times: faults.length,
    'median pause, ms': pausesMs[pausesMs.length >> 1] ?? 0,
    longest: pausesMs.at(-1) ?? 0,
    'most ticks lost': Math.max(0, ...faults.flatMap((fault) => fault.lostTicks)),
    'captures lost': total((fault) => fault.lostCaptures),
    aborted: total((fault) => fault.unresumable.size),
  };
}

function report(site, counts) {
  const names = [...new Set(ledger.faults.map(({ name }) => name))].sort();
  const rows = names.map((name) => [name, tally(ledger.faults.filter((f) => f.name === name))]);
  console.table(Object.fromEntries(rows));
  console.log(
    `${counts.matches} matches stored, ${counts.verified} verified; ${counts.resumes} resumes; ` +
      `${counts.captures} captures seen; slowest 503 after ${site.slowestRefusalMs} ms`,
  );
}

async function runChaos(site) {
  const tables = Array.from({ length: options.matches }, (_, number) => {
    const random = new Random(`${options.seed} table ${number}`);
    const matchSeconds = options.faults < 10 ? [2, 4] : [3, 15];
    return new Table(site, ledger, { name: `table${number}`, random, matchSeconds });
  });
  // A table ends by itself only by failing.
  await Promise.race([injectFaults(site, tables), ...tables.map(({ done }) => done)]);
  await Promise.all(tables.map((table) => table.close()));
  report(site, await checkAll(site, ledger));
  await site.stop();
}

const repeat = `scripts/chaos --seed ${options.seed} --faults ${options.faults} --nodes ${options.nodes}`;
console.log(repeat);
// A lone node has nobody to hand over to, so a short drain lets some matches end and suspends others.
const site = await Site.start(options.nodes, options.nodes > 1 ? {} : { 'drain-timeout': 1 });
await runChaos(site).catch((error) => ledger.violate(error.stack));

ledger.conclude(
  'Nothing was lost but what the table excuses.',
  () => `The logs are in ${site.keepLogs(`chaos-${options.seed}`)}. For the same faults: ${repeat}`,
);
