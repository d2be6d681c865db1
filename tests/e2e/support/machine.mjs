// Folders, ports and processes that a test borrows. All are given back when its process exits.
import { execFile, spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
export const BUILD = resolve(ROOT, process.env.TEST_BUILD ?? 'build');
export const PROGRAM = join(BUILD, 'flagrun');

/** The environment without the developer's own settings for the program. */
export const ENVIRONMENT = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !name.startsWith('FLAGRUN_')),
);

const children = new Map();
const folders = [];

process.on('exit', () => {
  for (const [child, signal] of children) {
    child.kill(signal);
    child.kill('SIGCONT');
  }
  for (const folder of folders) {
    try {
      rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
    } catch (error) {
      console.warn(`${folder} is left behind: ${error.message}`); // a dying process wrote to it
    }
  }
});
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'flagrun-test-'));
  chmodSync(folder, 0o755);
  folders.push(folder);
  return folder;
}

/** Spawns a process that gets `lastSignal` if it is still running when this one exits. */
export function spawnChild(command, args, options = {}, lastSignal = 'SIGKILL') {
  const child = spawn(command, args, { env: ENVIRONMENT, ...options });
  children.set(child, lastSignal);
  child.exited = new Promise((done) => {
    child.on('exit', (code, signal) => {
      children.delete(child);
      done(code ?? signal);
    });
  });
  return child;
}

/** Whether a server, or a socket, comes to listen. */
function listens(listener) {
  return once(listener, 'listening').then(
    () => (listener.unref(), true),
    () => false,
  );
}

/**
 * A port that stays free while its server is down: it lies below the kernel's ephemeral range, and
 * a UDP socket of its number keeps other tests off it until this process exits.
 */
export async function freePort() {
  for (;;) {
    const port = randomInt(12_000, 32_000);
    if (!(await listens(createSocket('udp4').bind(port, '127.0.0.1')))) continue;
    const trial = createServer().listen(port, '127.0.0.1');
    if (await listens(trial)) return new Promise((done) => trial.ref().close(() => done(port)));
  }
}

/** Runs a command to its end, and gives {code, stdout, stderr}. */
export function run(command, args, options = {}) {
  const settings = { env: ENVIRONMENT, timeout: 120_000, maxBuffer: 1 << 28, ...options };
  return new Promise((done) => {
    execFile(command, args, settings, (error, stdout, stderr) =>
      done({ code: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
  });
}

export const flagrun = (...args) => run(PROGRAM, args);
