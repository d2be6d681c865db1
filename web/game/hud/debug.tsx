// The network's figures, and every ability as the client shows it and as the server says.

import { Name } from '../parts.js';
import type { HudProps } from './hud.js';

export function Debug({ session: { client, meter }, state }: HudProps) {
  const figures = {
    Tick: `${state.tick}, predicting ${(client.tick - state.tick).toFixed(1)} ahead`,
    Position: state.own ? `${state.own.motion.x}, ${state.own.motion.y}` : 'none',
    'Prediction error': `${meter.errorTiles.toFixed(3)} tiles`,
    'Round trip': `${Math.round(client.traffic.roundTripMs ?? 0)} ms`,
    Received: `${meter.bytesInPerS} B/s`,
    Sent: `${meter.bytesOutPerS} B/s`,
    Frames: `${meter.framesPerS} a second`,
  };
  const owner = (slot: number) => state.scene.players.find((player) => player.slot === slot);
  return (
    <aside class="debug">
      <dl>
        {Object.entries(figures).map(([name, value]) => (
          <>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </>
        ))}
      </dl>
      <table>
        <thead>
          <tr>
            {['Ability', 'Owner', 'Client', 'Server'].map((heading) => (
              <th>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {client.abilityStatuses().map(({ slot, name, client: shown, server }) => (
            <tr key={`${slot} ${name}`} data-differs={shown !== server}>
              <td>{name}</td>
              <td>
                <Name name={owner(slot)?.name ?? ''} />
              </td>
              <td>{shown ? 'running' : 'idle'}</td>
              <td>{server ? 'running' : 'idle'}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </aside>
  );
}
