#!/usr/bin/env node
// A small matchmaker: it queues players, backfills running matches, starts new ones, and collects
// every result once. Type a player on each line, as "ID" or "ID RATING".
//
//   FLAGRUN_MATCHMAKER_KEY=... node examples/matchmaker.mjs [--url URL] [--mode MODE] [--players N]
import { randomUUID } from 'node:crypto';
import { readFile, rename, writeFile } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';

const { values: options } = parseArgs({
  options: {
    url: { type: 'string', default: 'http://127.0.0.1:8080' },
    mode: { type: 'string', default: 'classic' },
    players: { type: 'string', default: '2' }, // how many it takes to start a match
    'cursor-file': { type: 'string', default: 'matchmaker.cursor' },
  },
});
const PAUSE_MS = 250;
const REPLY_MS = 15_000;
const OURS = { matchmaker: 'example' };

const report = (event, fields) => console.log(JSON.stringify({ event, ...fields }));

/** Repeats a request until its outcome is known. The key makes that safe for a POST. */
async function call(method, path, body) {
  const headers = { authorization: `Bearer ${process.env.FLAGRUN_MATCHMAKER_KEY}` };
  if (method === 'POST') headers['idempotency-key'] = randomUUID();
  for (;;) {
    let waitS = 1;
    try {
      const request = { method, headers, body: JSON.stringify(body) };
      const signal = AbortSignal.timeout(REPLY_MS);
      const response = await fetch(options.url + path, { ...request, signal });
      const text = await response.text();
      if (response.status < 500) return { status: response.status, body: text && JSON.parse(text) };
      waitS = Number(response.headers.get('retry-after') ?? waitS);
      console.error(`${method} ${path}: ${text}`);
    } catch (error) {
      console.error(`${method} ${path}: ${error.cause ?? error}`);
    }
    await sleep(waitS * 1000);
  }
}

async function get(path, query) {
  const { status, body } = await call('GET', `${path}?${new URLSearchParams(query)}`);
  if (status !== 200) throw new Error(`GET ${path}: ${body.detail}`);
  return body;
}

const queue = [];

/** Offers the open seats of running matches to those who have waited longest. */
async function backfill() {
  const filter = { mode: options.mode, status: 'playing', min_open_seats: 1 };
  for (const lobby of (await get('/v1/lobbies', filter)).items) {
    while (queue.length > 0 && lobby.metadata.matchmaker === OURS.matchmaker) {
      const { id, ...seat } = queue[0];
      const path = `/v1/lobbies/${lobby.id}/players/${encodeURIComponent(id)}`;
      const { status, body } = await call('PUT', path, seat);
      if (status === 409) break; // it has filled up or closed: on to the next
      queue.shift();
      if (status >= 400) report('refused', { player: id, detail: body.detail });
      else report('seat', { lobby: lobby.id, ...body });
    }
  }
}

async function startMatch() {
  const players = queue.splice(0, Number(options.players));
  const lobby = { mode: options.mode, metadata: OURS, players, start: true };
  const { status, body } = await call('POST', '/v1/lobbies', lobby);
  for (const { id } of players) {
    if (status === 201) report('seat', { lobby: body.id, ...body.seats[id] });
    else report('refused', { player: id, detail: body.detail });
  }
}

/** The cursor is saved after the work, so a crash repeats a page and never loses one. */
async function collectResults() {
  const file = options['cursor-file'];
  const cursor = await readFile(file, 'utf8').catch(() => '');
  const page = await get('/v1/matches', { stored_after: cursor });
  if (page.items.length === 0) return;
  for (const match of page.items) {
    if (match.metadata.matchmaker !== OURS.matchmaker) continue;
    report('result', { match: match.id, outcome: match.outcome, winner: match.winner });
    await call('DELETE', `/v1/lobbies/${match.lobby_id}`);
  }
  await writeFile(`${file}.new`, page.next_cursor);
  await rename(`${file}.new`, file);
}

createInterface({ input: process.stdin }).on('line', (line) => {
  const [id, rating] = line.trim().split(/\s+/);
  if (id && !queue.some((player) => player.id === id))
    queue.push({ id, rating: rating && Number(rating) });
});

for (;;) {
  await collectResults();
  if (queue.length > 0) await backfill();
  while (queue.length >= Number(options.players)) await startMatch();
  await sleep(PAUSE_MS);
}
