// Who is here, before a match and while it waits for its players.

import type { State } from '@flagrun/sdk';
import { teamStyle } from '../../arena/palette.js';
import type { Props } from '../match.js';
import { Emblem, Name, teamTint } from '../parts.js';
import { title } from '../words.js';

export function Lobby({ session, state: { common, scene, own } }: Props & { state: State }) {
  const teams = [...new Set(scene.players.map(({ team }) => team))].sort();
  const map = session.client.world?.map.name;
  const isStarting = common.phase === 'waiting';
  return (
    <section class="screen lobby">
      <p class="eyebrow">{isStarting && map ? title(map) : 'Lobby'}</p>
      <h1>{isStarting ? 'Waiting for players' : 'Waiting for the match'}</h1>
      <div class="progress" />
      <div class="teams">
        {teams.map((team) => (
          <section key={team} class="panel team" style={teamTint(team)}>
            <h2>
              <Emblem team={team} />
              {teamStyle(team).name}
            </h2>
            <ul>
              {scene.players
                .filter((player) => player.team === team)
                .map(({ slot, name, bot, connected }) => (
                  <li key={slot} data-self={slot === own?.slot}>
                    <Name name={name} bot={bot} />
                    <span class="presence" data-here={connected || bot}>
                      {connected || bot ? 'Here' : 'Not here'}
                    </span>
                  </li>
                ))}
            </ul>
          </section>
        ))}
      </div>
      {isStarting && <p>The race begins when everyone is here, or has had time to come.</p>}
    </section>
  );
}
