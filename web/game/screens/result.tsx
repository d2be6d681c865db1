// Who won, what everyone did, and when the rematch is.

import type { PlayerResult, ResultMessage, Statistics, TeamScore } from '@flagrun/sdk';
import { ACCENT, teamStyle } from '../../arena/palette.js';
import type { Props } from '../match.js';
import { Emblem, Icon, Name, teamTint } from '../parts.js';
import { title } from '../words.js';

/** A narrow screen has room for the first four. */
const COLUMNS: [keyof Statistics, string][] = [
  ['score', 'Points'],
  ['captures', 'Caps'],
  ['steals', 'Steals'],
  ['knockouts', 'KOs'],
  ['pickups', 'Grabs'],
  ['passes', 'Passes'],
  ['deaths', 'Downs'],
  ['damage', 'Damage'],
];

const EXPLANATIONS: Record<ResultMessage['outcome'], string> = {
  win: '',
  draw: 'Nobody was ahead when time ran out.',
  forfeit: 'No other team was left.',
  abandoned: 'Everyone left.',
  cancelled: 'Too few players came.',
  aborted: 'The match was stopped.',
};

function verdict({ outcome, winner }: ResultMessage, ownTeam: number | null): string {
  if (winner === null) return title(outcome);
  if (ownTeam === null) return `${teamStyle(winner).name} wins`;
  return winner === ownTeam ? 'Victory' : 'Defeat';
}

function merit({ score, steals, passes, knockouts }: PlayerResult): number {
  return 4 * score + 2 * steals + passes + knockouts;
}

function TeamTable(props: TeamScore & { ranked: PlayerResult[]; self: PlayerResult | undefined }) {
  const { id, ranked, self } = props;
  return (
    <tbody style={teamTint(id)}>
      {ranked
        .filter(({ team }) => team === id)
        .map((player) => (
          <tr data-self={player === self} data-left={player.left_reason !== null}>
            <th scope="row">
              <div>
                <Emblem team={id} />
                <Name name={player.name} bot={player.bot} />
                {player.left_reason && <small class="tag">left</small>}
                {player === ranked[0] && merit(player) > 0 && <Icon name="star" />}
              </div>
            </th>
            {COLUMNS.map(([field]) => (
              <td data-zero={player[field] === 0}>{player[field]}</td>
            ))}
          </tr>
        ))}
    </tbody>
  );
}

function Rematch({ session }: Props) {
  const delayMs = session.client.world?.defs.rematch_ms ?? null;
  if (delayMs === null) return <p class="rematch">Stay here, and you are in the next match.</p>;
  const leftS = Math.ceil((session.resultMs + delayMs - performance.now()) / 1000);
  return (
    <p class="rematch">
      {leftS > 0 ? (
        <>
          Rematch in <b>{leftS}</b>
        </>
      ) : (
        'The rematch is starting'
      )}
    </p>
  );
}

export function Result({
  session,
  result,
  canInvite,
}: Props & { result: ResultMessage; canInvite: boolean }) {
  const { client } = session;
  const self = result.players[session.participant ?? -1];
  const teams = [...result.teams].sort((a, b) => b.score - a.score);
  // A bot that only kept a seat warm for a friend is not worth a row.
  const ranked = result.players
    .filter((player) => !(player.bot && player.left_reason && merit(player) === 0))
    .sort((a, b) => b.score - a.score || merit(b) - merit(a));
  const colour = result.winner === null ? ACCENT : teamStyle(result.winner).colour;

  return (
    <section class="screen result" style={{ '--team': colour }}>
      <h1>{verdict(result, self?.team ?? client.me?.team ?? null)}</h1>
      <p class="final">
        {result.teams.map(({ id, score }) => (
          <span style={teamTint(id)}>
            <Emblem team={id} />
            {score}
          </span>
        ))}
      </p>
      {result.outcome !== 'win' && (
        <p>
          {EXPLANATIONS[result.outcome]} <bdi>{result.reason}</bdi>
        </p>
      )}
      <div class="panel statistics">
        <table>
          <thead>
            <tr>
              <th scope="col">Player</th>
              {COLUMNS.map(([, heading]) => (
                <th scope="col">{heading}</th>
              ))}
            </tr>
          </thead>
          {teams.map((team) => (
            <TeamTable key={team.id} {...team} ranked={ranked} self={self} />
          ))}
        </table>
      </div>
      <div class="actions">
        <Rematch session={session} />
        {canInvite && (
          <button class="secondary" onClick={() => session.openDialog('invite')}>
            Invite a friend
          </button>
        )}
        <button class="secondary" onClick={() => session.leave()}>
          Leave
        </button>
      </div>
    </section>
  );
}
