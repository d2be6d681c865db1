// Chromium's tabs through its own protocol. Playwright keeps every page visible and at full speed,
// which a test of a tab in the background cannot have.
import { once } from 'node:events';
import WebSocket from 'ws';
import { spawnChild, temporaryFolder } from '../../e2e/support/machine.mjs';
import { until } from '../../e2e/support/wait.mjs';
import { findChromium } from './browser.mjs';

const FLAGS = [
  ...['--headless', '--disable-gpu', '--mute-audio', '--window-size=960,740'],
  ...['--no-first-run', '--disable-background-networking', '--disable-component-update'],
  ...['--disable-sync', '--disable-quic', '--remote-debugging-port=0'],
  ...(process.getuid() === 0 ? ['--no-sandbox'] : []),
];

/** Starts a browser that ends with the test, and gives a function that opens a tab in front. */
export async function launchTabs(t) {
  const args = [...FLAGS, `--user-data-dir=${temporaryFolder()}`, 'about:blank'];
  const browser = spawnChild(findChromium(), args, { stdio: ['ignore', 'ignore', 'pipe'] });
  let log = '';
  browser.stderr.on('data', (data) => (log += data));
  t.after(async () => {
    browser.kill();
    await browser.exited;
    browser.stderr.destroy();
  });

  const socket = new WebSocket(await until(() => /ws:\S+(?=\n)/.exec(log)?.[0], 'Chromium'));
  await once(socket, 'open');
  const replies = new Map();
  socket.on('error', () => {}); // a reset as the browser ends
  socket.on('message', (data) => {
    const reply = JSON.parse(data);
    replies.set(reply.id, reply);
  });
  let lastId = 0;
  async function call(method, params, sessionId) {
    const id = ++lastId;
    socket.send(JSON.stringify({ id, method, params, sessionId }));
    const { result, error } = await until(() => replies.get(id), method);
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }

  return async (url) => {
    const { targetId } = await call('Target.createTarget', { url });
    const { sessionId } = await call('Target.attachToTarget', { targetId, flatten: true });
    const evaluate = async (expression) =>
      (await call('Runtime.evaluate', { expression }, sessionId)).result.value;
    return {
      evaluate,
      // A page that is still loading may have nowhere to evaluate it.
      until: (expression) => until(() => evaluate(expression).catch(() => false), expression),
      bringToFront: () => call('Target.activateTarget', { targetId }),
    };
  };
}
