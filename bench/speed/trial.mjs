// One trial: a fresh server on its core, the generator on another, and what the server used.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Process, childrenOf, cpuNs, familyCpuNs, pin, residentBytes } from './processes.mjs';

const COLYSEUS_SERVER = fileURLToPath(new URL('../colyseus/server.mjs', import.meta.url));
const JIT_WARM_UP_S = 2;
const KEY = randomUUID();

const flags = (values) =>
  Object.entries(values).flatMap(([name, value]) =>
    value === undefined ? [] : `--${name}=${value}`,
  );

async function startFlagrun({ build, cores, folder }, { players, spectators, idleLobbies }) {
  const program = join(build, 'flagrun');
  const settings = {
    'http-port': 0,
    'ws-port': 0,
    'data-dir': join(folder, 'data'),
    'net-threads': 1,
    'max-matches': 10000,
    'max-late-percent': 100, // or the search for the limit would be turned away short of it
  };
  const env = { FLAGRUN_MATCHMAKER_KEY: KEY };
  const server = new Process(cores.server, program, ['serve', ...flags(settings)], env);
  const [, url] = await server.says(/flagrun ready: (\S+)/);
  const [database] = childrenOf(server.pid);
  pin(database, cores.database);
  for (const backend of childrenOf(database)) pin(backend, cores.database);
  const load = flags({ url, players, spectators, 'idle-lobbies': idleLobbies });
  return { server, database, env, generator: [program, 'load', '--json', ...load] };
}

async function startFloor({ build, cores }, { matches, stateBytes }) {
  const args = [matches, Math.round(stateBytes)];
  const server = new Process(cores.server, join(build, 'bench/bench_floor'), args);
  const [, url] = await server.says(/ready: (\S+)/);
  return { server, generator: [join(build, 'bench/bench_load'), url, '--server=floor'] };
}

async function startColyseus({ build, cores, colyseusNode }) {
  const env = { NODE_ENV: 'production' };
  const server = new Process(cores.server, colyseusNode, [COLYSEUS_SERVER], env);
  const [, url] = await server.says(/ready: (\S+)/);
  const generator = [join(build, 'bench/bench_load'), url, '--server=colyseus'];
  return { server, generator, extraWarmUpS: JIT_WARM_UP_S };
}

const contenders = { flagrun: startFlagrun, floor: startFloor, colyseus: startColyseus };

function sample({ server, database }) {
  return {
    atNs: Number(process.hrtime.bigint()),
    serverNs: cpuNs(server.pid),
    databaseNs: database ? familyCpuNs(database) : 0,
  };
}

async function drive(bench, contender, { matches, protocol }) {
  const [command, ...args] = contender.generator;
  const warmUpS = bench.warmUpS + (contender.extraWarmUpS ?? 0);
  args.push(...flags({ matches, protocol, 'warm-up': warmUpS, duration: bench.durationS }));
  const generator = new Process(bench.cores.generator, command, args, contender.env);
  await generator.says(/^measuring/);
  const before = sample(contender);
  // The last sample is taken a second early, so that it can never include the tearing down.
  await generator.says(new RegExp(`^ *${bench.durationS - 1} s `));
  const after = sample(contender);
  const memoryBytes = residentBytes(contender.server.pid);
  const report = JSON.parse((await generator.says(/^\{.*/))[0]);
  await generator.ended;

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

/** `setting` is {contender, matches} and any of protocol, stateBytes, players, spectators and
 * idleLobbies. The result has those fields too. */
export async function runTrial(bench, setting) {
  const contender = await contenders[setting.contender](bench, setting);
  const result = await drive(bench, contender, setting).finally(() =>
    contender.server.stop(setting.contender === 'flagrun' ? 'SIGINT' : 'SIGTERM'),
  );
  if (setting.contender === 'colyseus')
    result.report.captures = Number((await contender.server.says(/captures: (\d+)/))[1]);
  return { ...setting, ...result };
}
