// The game in a tab that the browser has really hidden: no frames, and slow timers.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { connect } from '../e2e/support/client.mjs';
import { startNode } from '../e2e/support/node.mjs';
import { launchTabs } from './support/tabs.mjs';

const shows = (selector) => `document.querySelector('${selector}') !== null`;
const score = `document.querySelector('.score[data-team="2"]')?.textContent`;

test('a tab keeps its seat through 90 s in the background, and comes back to the present', async (t) => {
  const [node, openTab] = await Promise.all([startNode(t), launchTabs(t)]);
  const lobby = await node.startDuel({
    races: [{ kind: 'timed', time_limit_s: 600 }],
    reconnect_s: 0, // so that any lost socket loses the seat
  });
  const witness = await connect(lobby.seats.p2);
  const game = await openTab(lobby.seats.p1.play_url);
  await game.until(shows('[data-phase=playing][data-status=connected] .scoreboard'));

  await openTab('about:blank');
  await game.until('document.hidden');
  await game.evaluate('requestAnimationFrame(() => (window.hadFrame = true))');
  for (let part = 0; part < 9; part++) {
    const { tick } = witness.state;
    await node.call('POST', `/v1/matches/${lobby.match_id}/score`, { team: 2, add: 1 });
    await witness.until(() => witness.state.tick >= tick + 10 * witness.world.tick_hz);
  }
  assert.equal(await game.evaluate('window.hadFrame'), undefined);

  await game.evaluate(`requestAnimationFrame(() => (window.atFirstFrame = ${score}))`);
  await game.bringToFront();
  assert.equal(await game.until('window.atFirstFrame'), '9');
  assert.equal(witness.result, undefined);
  assert.ok(await game.evaluate(shows('[data-status=connected] .scoreboard')));
});
