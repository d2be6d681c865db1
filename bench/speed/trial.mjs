// One trial: a fresh server on its core, the generator on another, and what the server used.
import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { Process, childrenOf, cpuNs, familyCpuNs, pin, residentBytes } from './processes.mjs';

const COLYSEUS_SERVER = fileURLToPath(new URL('../colyseus/server.mjs', import.meta.url));
const MARGIN_MS = 250; // the last sample is early, so that it does not include the tearing down
const KEYS = { FLAGRUN_MATCHMAKER_KEY: randomUUID() };

const flags = (values) =>
  Object.entries(values).flatMap(([name, value]) =>
    value === undefined ? [] : `--${name}=${value}`,
  );

async function serve({ build, cores }, dataFolder) {
  const settings = flags({
    'http-port': 0,
    'ws-port': 0,
    'data-dir': dataFolder,
    'net-threads': 1,
    'max-matches': 10000,
    'max-late-percent': 100, // or the search for the limit would be turned away short of it
  });
  const server = new Process(cores.server, join(build, 'flagrun'), ['serve', ...settings], KEYS);
  const [, url] = await server.says(/flagrun ready: (\S+)/);
  return { server, url };
}

/** A copy of a new node's folder, so that no trial inherits the chores of the one before. */
async function freshDataFolder(bench) {
  const [template, copy] = ['template', 'data'].map((name) => join(bench.folder, name));
  if (!existsSync(template)) await (await serve(bench, template)).server.stop('SIGINT');
  rmSync(copy, { recursive: true, force: true });
  execFileSync('cp', ['-a', template, copy]);
  execFileSync('sync', ['--file-system', copy]);
  return copy;
}

async function startFlagrun(bench, { players, spectators, idleLobbies }) {
  const { build, cores } = bench;
  const { server, url } = await serve(bench, await freshDataFolder(bench));
  const [database] = childrenOf(server.pid);
  pin(database, cores.database);
  for (const backend of childrenOf(database)) pin(backend, cores.database);
  const load = flags({ url, players, spectators, 'idle-lobbies': idleLobbies });
  return { server, database, generator: [join(build, 'flagrun'), 'load', '--json', ...load] };
}

async function startFloor({ build, cores }, { matches, stateBytes }) {
  const args = [matches, Math.round(stateBytes)];
  const server = new Process(cores.server, join(build, 'bench/bench_floor'), args);
  const [, url] = await server.says(/ready: (\S+)/);
  return { server, generator: [join(build, 'bench/bench_load'), url, '--server=floor'] };
}

async function startColyseus({ build, cores, colyseusNode, jitWarmUpS }) {
  const env = { NODE_ENV: 'production' };
  const server = new Process(cores.server, colyseusNode, [COLYSEUS_SERVER], env);
  const [, url] = await server.says(/ready: (\S+)/);
  const generator = [join(build, 'bench/bench_load'), url, '--server=colyseus'];
  return { server, generator, warmUpS: jitWarmUpS };
}

const contenders = { flagrun: startFlagrun, floor: startFloor, colyseus: startColyseus };

function sample({ server, database }) {
  return {
    atNs: Number(process.hrtime.bigint()),
    serverNs: cpuNs(server.pid),
    databaseNs: database ? familyCpuNs(database) : 0,
  };
}

async function drive(bench, contender, { matches, protocol, ...setting }) {
  const [command, ...args] = contender.generator;
  const warmUpS = setting.warmUpS ?? contender.warmUpS ?? bench.warmUpS;
  args.push(...flags({ matches, protocol, 'warm-up': warmUpS, duration: bench.durationS }));
  const generator = new Process(bench.cores.generator, command, args, KEYS);
  await generator.says(/^measuring/);
  const before = sample(contender);
  await sleep(1000 * bench.durationS - MARGIN_MS);
  if (!contender.server.running) throw new Error('the server ended, or its trial took too long');
  const after = sample(contender);
  const memoryBytes = residentBytes(contender.server.pid);
  const report = JSON.parse((await generator.says(/^\{.*/))[0]);
  await generator.stop('SIGKILL'); // its lobbies go with the server

  const coreShare = (name) => (after[name] - before[name]) / (after.atNs - before.atNs);
  const perSecond = ({ sockets, delivered_hz }) => sockets * delivered_hz;
  const statesPerS = perSecond(report.players) + perSecond(report.spectators);
  return {
    report,
    memoryBytes,
    cpuPercent: 100 * coreShare('serverNs'),
    cpuUs: (1e6 * coreShare('serverNs')) / statesPerS,
    databaseUs: (1e6 * coreShare('databaseNs')) / statesPerS,
    held: report.players.delivered_hz >= 29.5 && report.gap_ms.p99 <= 50 && !report.sockets_lost,
  };
}

/** `setting` is {contender, matches} and any of protocol, stateBytes, players, spectators,
 * idleLobbies and warmUpS. The result has those fields too. */
export async function runTrial(bench, setting) {
  const contender = await contenders[setting.contender](bench, setting);
  const result = await drive(bench, contender, setting).finally(() =>
    contender.server.stop(setting.contender === 'flagrun' ? 'SIGINT' : 'SIGTERM'),
  );
  if (setting.contender === 'colyseus')
    result.report.captures = Number((await contender.server.says(/captures: (\d+)/))[1]);
  return { ...setting, ...result };
}
