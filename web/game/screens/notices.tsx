// Screens that have one thing to say.

import type { Ending, WorldMessage } from '@flagrun/sdk';
import { goHome } from '../link.js';
import { Plan } from '../parts.js';
import { ENDINGS, title } from '../words.js';

const PREVIEW_PX = 420;

export function Waiting({ heading, text }: { heading: string; text?: string }) {
  return (
    <section class="screen" role="status">
      <h1>{heading}</h1>
      <div class="progress" />
      {text && <p>{text}</p>}
    </section>
  );
}

/** Fades in late, so that a hand-over between nodes passes unseen. */
export function Reconnecting() {
  return (
    <div class="reconnecting">
      <Waiting heading="Reconnecting" text="The connection was lost. Your seat is being kept." />
    </div>
  );
}

export function Travel({ name, world }: { name: string; world: WorldMessage | null }) {
  return (
    <section class="screen travel" role="status">
      <p class="eyebrow">Travelling to</p>
      <h1>{title(name)}</h1>
      {world?.map.name === name && <Plan world={world} sidePx={PREVIEW_PX} />}
      <div class="progress" />
    </section>
  );
}

export function Ended({ reason }: Pick<Ending, 'reason'>) {
  const { heading, text, canRetry } = ENDINGS[reason];
  return (
    <section class="screen" role="alert">
      <h1>{heading}</h1>
      <p>{text}</p>
      <div class="actions">
        {canRetry && (
          <button class="primary" onClick={() => location.reload()}>
            Play here
          </button>
        )}
        <button class={canRetry ? 'secondary' : 'primary'} onClick={goHome}>
          New game
        </button>
      </div>
    </section>
  );
}
