// Usage: node packaging/proof/play.mjs URL KEY_FILE
// Opens an installed node's page, plays a match there over real sockets, and checks its result.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { play } from '../../tests/e2e/support/client.mjs';
import { Node } from '../../tests/e2e/support/node.mjs';

const [url, keyFile] = process.argv.slice(2);
const [, key] = /FLAGRUN_ADMIN_KEY='?([^'\n]+)/.exec(readFileSync(keyFile, 'utf8'));

class InstalledNode extends Node {
  url = url;
  request(method, path, body) {
    return super.request(method, path, body, { key });
  }
}

const node = new InstalledNode();
for (const path of ['/', '/game.js', '/motion.wasm']) await node.call('GET', path);

const lobby = await node.startDuel();
const players = await play(lobby);
await players[0].capture();
const { outcome, winner } = await node.result(lobby.match_id);
assert.deepEqual({ outcome, winner }, { outcome: 'win', winner: 1 });
await Promise.all(players.map((player) => player.drop()));
console.log(`Played match ${lobby.match_id} at ${url}: team 1 won.`);
