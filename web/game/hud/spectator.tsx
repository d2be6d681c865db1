import { Emblem, Name } from '../parts.js';
import type { HudProps } from './hud.js';

export function SpectatorBar({ session, state }: HudProps) {
  const watched = state.scene.players.find(({ slot }) => slot === session.watchedSlot);
  return (
    <section class="spectating">
      <button class="round" aria-label="Previous view" onClick={() => session.watchNext(-1)}>
        ‹
      </button>
      <div>
        <p class="eyebrow">Spectating</p>
        <b>
          {watched && <Emblem team={watched.team} />}
          <Name name={watched?.name ?? 'The whole map'} />
        </b>
      </div>
      <button class="round" aria-label="Next view" onClick={() => session.watchNext(1)}>
        ›
      </button>
    </section>
  );
}
