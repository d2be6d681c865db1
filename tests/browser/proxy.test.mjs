// Three nodes behind deploy/haproxy.cfg, with real TLS and a real browser.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { Cluster, firstTo } from '../e2e/support/cluster.mjs';
import { ROOT, freePort, run, spawnChild, temporaryFolder } from '../e2e/support/machine.mjs';
import { MATCHMAKER_KEY, quickRules } from '../e2e/support/node.mjs';
import { createDatabase } from '../e2e/support/postgres.mjs';
import { until } from '../e2e/support/wait.mjs';
import { launchBrowser, openPage } from './support/browser.mjs';

const NAMES = ['node1', 'node2', 'node3'];
const SELF_SIGNED = { ignoreHTTPSErrors: true };
/** The flag is at the end of a corridor, so a key may be held for any length of time. */
const LANE = { name: 'lane', rows: ['#######', '#A.1.a#', '#.#####', '#..2.B#', '#######'] };

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser.close());

async function makeCertificate() {
  const folder = temporaryFolder();
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test';
  const args = [...request.split(' '), '-keyout', 'key', '-out', 'chain'];
  const made = await run('openssl', args, { cwd: folder });
  assert.equal(made.code, 0, made.stderr);
  const path = join(folder, 'site.pem');
  writeFileSync(path, ['chain', 'key'].map((name) => readFileSync(join(folder, name))).join(''));
  return path;
}

async function startProxy(t, address, nodes) {
  const env = {
    PATH: `${process.env.PATH}:/usr/sbin`,
    PROXY_BIND: address,
    PROXY_CERTIFICATE: await makeCertificate(),
  };
  for (const { name, flags } of nodes) {
    env[`PROXY_${name.toUpperCase()}_HTTP`] = `127.0.0.1:${flags['http-port']}`;
    env[`PROXY_${name.toUpperCase()}_WS`] = `127.0.0.1:${flags['ws-port']}`;
  }
  const args = ['-db', '-n', '200', '-f', join(ROOT, 'deploy/haproxy.cfg')];
  const proxy = spawnChild('haproxy', args, { env, stdio: ['ignore', 'ignore', 'pipe'] });
  let log = '';
  proxy.stderr.on('data', (data) => (log += data));
  t.after(() => proxy.kill('SIGKILL'));
  return () => assert.equal(proxy.exitCode, null, log);
}

/** The cluster, and a matchmaker that knows only the proxy's address. */
async function startSite(t) {
  const cluster = new Cluster(t, await createDatabase());
  const address = `127.0.0.1:${await freePort()}`;
  const addNode = (name) =>
    cluster.add(name, {
      'public-http-url': `https://${address}`,
      'public-ws-url': `wss://${address}/ws/${name}`,
      'entry-ws-url': `wss://${address}/ws`,
      'trusted-proxy': '127.0.0.1',
    });
  const checkProxy = await startProxy(t, address, await Promise.all(NAMES.map(addNode)));

  const { request } = await browser.newContext({
    ...SELF_SIGNED,
    baseURL: `https://${address}`,
    extraHTTPHeaders: { authorization: `Bearer ${MATCHMAKER_KEY}` },
  });
  await until(async () => {
    checkProxy();
    return (await request.get('/healthz').catch(() => undefined))?.ok();
  }, 'the proxy to start');
  return { cluster, address, matchmaker: request };
}

const see = (page, selector) => page.locator(selector).first().waitFor();
const inPlay = (page) => see(page, '[data-phase=playing][data-status=connected] .scoreboard');
const seeScore = (page, score) => see(page, `.score[data-team="1"] >> text="${score}"`);

/** Notes in `page.sockets` each address that it tried, and whether that let it in. */
function watchSockets(page) {
  page.sockets = [];
  page.on('websocket', (socket) => {
    const seen = { url: socket.url(), welcomed: false };
    page.sockets.push(seen);
    socket.on('framereceived', ({ payload }) => (seen.welcomed ||= payload.includes('"welcome"')));
  });
}

async function backInPlay(page) {
  await until(() => page.sockets.some(({ welcomed }) => welcomed), 'a new socket');
  await inPlay(page);
}

async function capture(page, scored) {
  await page.keyboard.down('KeyD');
  await see(page, '.bar.flag');
  await page.keyboard.up('KeyD');
  await page.keyboard.down('KeyA');
  await scored();
  await page.keyboard.up('KeyA');
}

test('players behind the proxy go on with their match when its node is killed', async (t) => {
  const { cluster, address, matchmaker } = await startSite(t);
  const rules = quickRules({ maps: [LANE], ...firstTo(2), countdown_s: 3 });
  const players = [1, 2].map((team) => ({ id: `p${team}`, team }));
  const made = await matchmaker.post('/v1/lobbies', { data: { rules, players, start: true } });
  const lobby = await made.json();
  const owner = await cluster.ownerOf(lobby);
  assert.equal(lobby.seats.p1.ws_url, `wss://${address}/ws/${owner}/lobbies/${lobby.id}`);

  const options = { ...SELF_SIGNED, allow: /WebSocket connection/ };
  const open = ({ play_url }) => openPage(t, browser, play_url, options);
  const pages = await Promise.all(Object.values(lobby.seats).map(open));
  await Promise.all(pages.map(inPlay));
  await capture(pages[0], () => seeScore(pages[1], 1));
  await cluster.shipped(lobby, 1, 1);

  pages.forEach(watchSockets);
  const killedAtMs = performance.now();
  await cluster.nodes.find(({ name }) => name === owner).kill();
  await Promise.all(pages.map(backInPlay));
  t.diagnostic(`playing again ${Math.round(performance.now() - killedAtMs)} ms after the kill`);

  assert.notEqual(await cluster.ownerOf(lobby), owner);
  for (const { url } of pages.flatMap((page) => page.sockets))
    assert.ok(url.startsWith(`wss://${address}/ws/`), url);
  await seeScore(pages[1], 1);
  await capture(pages[0], () => cluster.shipped(lobby, 1, 2));

  const survivor = cluster.nodes.find(({ name }) => name !== owner);
  const match = await cluster.verified(survivor, lobby.match_id);
  assert.deepEqual([match.outcome, match.players[0].captures], ['win', 2]);
  for (let i = 0; i < NAMES.length; i++)
    assert.deepEqual(await (await matchmaker.get(`/v1/matches/${match.id}`)).json(), match);
});
