// The speed benchmark. Run it through scripts/bench; docs/performance.md explains the method.
import { execFileSync } from 'node:child_process';
import { chmodSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, release, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { drawPlot } from './plot.mjs';
import { chooseCores, pin, stopAll } from './processes.mjs';
import { headline, writeTables } from './tables.mjs';
import { runTrial } from './trial.mjs';

const PAGE = new URL('../../docs/performance.md', import.meta.url);
const PLOT = new URL('../../docs/performance.svg', import.meta.url);
const FIGURES = /(?<=<!-- figures -->\n)[^]*(?=<!-- end of figures -->)/;
const SEARCH_PRECISION = 1.1;
const SEARCH_MATCHES_MAX = 1600;
const REFINE_UNTIL_S = 650; // of the whole run; then a search settles for the bounds that it has

// A floor writes frames of the size that the trial it mirrors had, earlier in the same round.
const SETTINGS = {
  flagrun30: { contender: 'flagrun', matches: 30 },
  colyseus30: { contender: 'colyseus', matches: 30 },
  floor30: { contender: 'floor', matches: 30, mirrors: 'flagrun30' },
  flagrun100: { contender: 'flagrun', matches: 100 },
  floor100: { contender: 'floor', matches: 100, mirrors: 'flagrun100' },
  json100: { contender: 'flagrun', matches: 100, protocol: 'json' },
  jsonFloor100: { contender: 'floor', matches: 100, protocol: 'json', mirrors: 'json100' },
  flagrun10: { contender: 'flagrun', matches: 10 },
  idle: { contender: 'flagrun', matches: 30, idleLobbies: 1000, warmUpS: 7 }, // until pings begin
  crowded: { contender: 'flagrun', matches: 1, players: 64, spectators: 256 },
};

function describe({ contender, matches, protocol, idleLobbies, report, ...trial }) {
  const variant = protocol ?? (idleLobbies ? '+ idle' : '');
  return [
    `${contender} ${variant}`.padEnd(14),
    `${matches}`.padStart(4) + ' matches',
    `${trial.cpuPercent.toFixed(1)}% CPU`.padStart(10),
    `${trial.cpuUs.toFixed(2)} µs a state`.padStart(17),
    `${report.players.delivered_hz.toFixed(1)} Hz`,
    `p99 gap ${report.gap_ms.p99.toFixed(1)} ms`,
    `p99 latency ${report.latency_ms.p99.toFixed(1)} ms`,
    report.generator.was_the_limit ? '(the generator was the limit)' : '',
  ].join('  ');
}

async function trial(bench, setting) {
  if (bench.interrupted) throw new Error('interrupted');
  const result = await runTrial(bench, setting);
  console.error(describe(result));
  bench.trials.push(result);
  return result;
}

/** Runs the settings in turn, again and again, so that a drift of the machine touches all alike. */
async function alternate(bench, settings, rounds) {
  const results = Object.fromEntries(Object.keys(settings).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const [name, setting] of Object.entries(settings)) {
      const stateBytes = results[setting.mirrors]?.[round].report.players.bytes_per_state;
      const run = () => trial(bench, { ...setting, stateBytes });
      const runAgain = (error) => {
        if (!bench.interrupted) console.error(`${name} failed, and is run again: ${error.message}`);
        return run();
      };
      results[name].push(await run().catch(runAgain));
    }
  }
  return results;
}

/** A near miss gets a second chance, since one hiccup of the machine spoils a percentile. A server
 * that cannot even seat so many players has not held them. */
async function attempt(bench, setting) {
  try {
    const first = await trial(bench, setting);
    const missedByFar = first.report.players.delivered_hz < 28 || first.report.gap_ms.p99 > 100;
    return first.held || missedByFar ? first : await trial(bench, setting);
  } catch (error) {
    if (bench.interrupted) throw error;
    console.error(`${setting.contender} failed at ${setting.matches} matches: ${error.message}`);
    return { ...setting, held: false };
  }
}

/** Doubles the matches until they are not held, then closes in. Each step yields, so that two
 * searches can take turns. `found` gets the largest trial that held and the smallest that failed. */
async function* searchLimit(bench, contender, firstGuess, found) {
  for (let matches = firstGuess; matches >= 1 && matches <= SEARCH_MATCHES_MAX;) {
    const result = await attempt(bench, { contender, matches });
    found[result.held ? 'held' : 'failed'] = result;
    const [low, high] = [found.held?.matches, found.failed?.matches];
    if (high <= Math.max(low * SEARCH_PRECISION, low + 1)) return;
    if (low && high && process.uptime() > REFINE_UNTIL_S) return;
    matches = Math.floor(low && high ? (low + high) / 2 : low ? 2 * low : high / 2);
    yield;
  }
}

async function searchLimits(bench, results) {
  const limits = { flagrun: {}, colyseus: {} };
  // The cost of a state falls as the load rises, so these guesses are on the low side.
  const guess = ([{ matches, cpuPercent }]) => 10 * Math.ceil((matches * 10) / cpuPercent);
  const searches = [
    searchLimit(bench, 'flagrun', guess(results.flagrun100), limits.flagrun),
    searchLimit(bench, 'colyseus', guess(results.colyseus30), limits.colyseus),
  ];
  while (searches.length > 0) {
    const search = searches.shift();
    if (!(await search.next()).done) searches.push(search);
  }
  return limits;
}

function describeMachine({ cores, colyseusNode }) {
  const manifest = new URL('../colyseus/package.json', import.meta.url);
  const colyseus = JSON.parse(readFileSync(manifest)).dependencies['@colyseus/core'];
  const node = execFileSync(colyseusNode, ['--version'], { encoding: 'utf8' }).trim().slice(1);
  const kernel = /^[\d.]+/.exec(release())[0];
  return (
    `Measured on ${cores.count} cores of ${cpus()[0].model.trim()}, Linux ${kernel}, against ` +
    `Colyseus ${colyseus} with its \`ws\` transport on Node ${node}.`
  );
}

async function runFull(bench, write) {
  Object.assign(bench, { warmUpS: 1, jitWarmUpS: 4, durationS: 4 });
  const results = await alternate(bench, SETTINGS, 5);
  const limits = await searchLimits(bench, results);
  const stateBytes = results.flagrun100[0].report.players.bytes_per_state;
  for (const matches of [10, limits.flagrun.held?.matches ?? 200])
    await trial(bench, { contender: 'floor', matches, stateBytes });

  const figures = `${describeMachine(bench)}\n\n${writeTables(results, limits)}`;
  console.log(figures);
  if (write) {
    writeFileSync(
      PAGE,
      readFileSync(PAGE, 'utf8').replace(FIGURES, () => `\n${figures}\n`),
    );
    writeFileSync(PLOT, drawPlot(bench.trials));
  }
  console.log(headline(results));
}

async function runQuick(bench) {
  Object.assign(bench, { warmUpS: 1, jitWarmUpS: 3, durationS: 2 });
  const { flagrun30, colyseus30, flagrun100, floor100 } = SETTINGS;
  console.log(headline(await alternate(bench, { flagrun30, colyseus30, flagrun100, floor100 }, 2)));
}

async function runSmoke(bench) {
  Object.assign(bench, { warmUpS: 0, durationS: 2 });
  const flagrun = { contender: 'flagrun', matches: 2, spectators: 1, idleLobbies: 1 };
  const floor = { contender: 'floor', matches: 2, mirrors: 'flagrun' };
  await alternate(bench, { flagrun, floor }, 1);
  if (!bench.trials.every(({ cpuUs, report }) => cpuUs >= 0 && report.latency_ms.p50 > 0))
    throw new Error('a trial measured nothing');
  drawPlot(bench.trials);
  console.log('The benchmark runs.');
}

const { values } = parseArgs({
  options: {
    build: { type: 'string' },
    'colyseus-node': { type: 'string' },
    quick: { type: 'boolean' },
    smoke: { type: 'boolean' },
    write: { type: 'boolean' },
  },
});
const bench = {
  build: values.build,
  colyseusNode: values['colyseus-node'],
  cores: chooseCores(),
  folder: mkdtempSync(join(tmpdir(), 'flagrun-bench-')),
  trials: [],
};
chmodSync(bench.folder, 0o755); // for root, PostgreSQL runs under another account
for (const signal of ['SIGINT', 'SIGTERM'])
  process.once(signal, () => {
    bench.interrupted = true;
    stopAll();
  });

try {
  if (bench.cores.count < 2 && !values.smoke) throw new Error('the benchmark needs two cores');
  pin(process.pid, bench.cores.generator);
  await (values.smoke ? runSmoke : values.quick ? runQuick : runFull)(bench, values.write);
} catch (error) {
  console.error(`bench: ${bench.interrupted ? 'interrupted' : error.message}`);
  process.exitCode = 1;
} finally {
  await stopAll();
  rmSync(bench.folder, { recursive: true, force: true, maxRetries: 10 });
}
