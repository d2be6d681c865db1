// A duel with something to lose, and the checks that it was not lost.
import assert from 'node:assert/strict';
import { play } from './client.mjs';
import { flagrun } from './machine.mjs';
import { until } from './wait.mjs';

const RULES = {
  races: [{ kind: 'regular', target_score: 2, time_limit_s: 600 }],
  loadout: { medkit: 2, boots: 1 },
  ready_timeout_s: 600,
  reconnect_s: 600,
  // The opponent stands clear of the corridor, so no flag is struck away by accident.
  maps: [{ name: 'lane', rows: ['#########', '#A.1.a..#', '#######.#', '#B.2....#', '#########'] }],
};

/** What a player must find again. */
export function standing({ state: { common, own } }) {
  const { flags, inventory, equipment, health, statistics } = own;
  return { teams: common.teams, flags, inventory, equipment, health, statistics };
}

/** Plays until p1 leads 1-0, wears boots, and carries the flag that would win. */
export async function matchPoint(node, rules = {}) {
  const lobby = await node.startDuel({ ...RULES, ...rules });
  const clients = await play(lobby);
  const [runner] = clients;
  runner.command('item', { name: 'boots', op: 'equip' });
  await runner.capture();
  await runner.fetchFlag();
  const before = standing(runner);
  assert.deepEqual([runner.score(1), before.flags.length, before.equipment.length], [1, 1, 1]);
  return { lobby, matchId: lobby.match_id, clients, before };
}

/** Brings both players back, and checks that nothing has changed. */
export async function comeBack(duel) {
  duel.clients = await play(duel.lobby);
  const [runner] = duel.clients;
  assert.equal(runner.world.match_id, duel.matchId);
  assert.deepEqual(standing(runner), duel.before);
}

/** Takes the flag home, and gives the result as it was heard. */
export function win({ clients: [runner] }) {
  runner.move(-1, 0);
  return runner.message('result');
}

export function verify(node, matchId) {
  const database = node.databaseUrl
    ? `--database-url=${node.databaseUrl}`
    : `--data-dir=${node.dataDir}`;
  return flagrun('verify', matchId, database);
}

/** The win is stored, re-simulates, and has counted once. */
export async function expectWinStored(node, { matchId }) {
  const match = await node.result(matchId);
  assert.deepEqual([match.outcome, match.winner, match.players[0].captures], ['win', 1, 2]);
  const { items } = await node.call('GET', '/v1/leaderboard');
  assert.deepEqual(
    items.map(({ id, matches, rating }) => [id, matches, rating]),
    match.players.map(({ id, rating_after }) => [id, 1, rating_after]),
  );
  const { code, stderr } = await verify(node, matchId);
  assert.equal(code, 0, stderr);
}

/** Waits until /readyz gives this reason for taking no matches, or none. */
export function readiness(node, reason) {
  return until(async () => {
    const { body } = await node.request('GET', '/readyz');
    return body.reason === reason;
  }, `/readyz to give the reason ${reason}`);
}
