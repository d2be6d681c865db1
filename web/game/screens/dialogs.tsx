// The menu and the invitation. The match goes on behind both.

import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { itemFacts } from '../hud/character.js';
import { inviteUrl, isLoopback } from '../link.js';
import type { Props } from '../match.js';
import { Icon } from '../parts.js';
import { title } from '../words.js';
import { ControlsGuide } from './guide.js';

function Dialog({
  session,
  heading,
  children,
}: Props & { heading: string; children: ComponentChildren }) {
  const panel = useRef<HTMLElement>(null);
  useEffect(() => panel.current?.focus(), []);
  return (
    <div
      class="screen"
      onClick={({ target, currentTarget }) => target === currentTarget && session.openDialog(null)}
    >
      <section ref={panel} class="panel dialog" role="dialog" aria-label={heading} tabIndex={-1}>
        <h2>{heading}</h2>
        {children}
      </section>
    </div>
  );
}

function Back({ session }: Props) {
  return (
    <button class="primary" onClick={() => session.openDialog(null)}>
      Back
    </button>
  );
}

/** The descriptions that the HUD gives on hovering, for those who have no mouse. */
function Kit({ session: { client, driver } }: Props) {
  const own = client.state?.own;
  const items = new Set([
    ...(own?.equipment ?? []),
    ...(own?.inventory.map(({ name }) => name) ?? []),
  ]);
  const entries = [
    ...driver.bindings.map(({ name, ability }) => ({ name, def: ability, facts: '' })),
    ...[...items].map((name) => {
      const def = client.world?.defs.items[name];
      return { name, def, facts: itemFacts(def) };
    }),
  ];
  return (
    <ul class="kit">
      {entries.map(({ name, def, facts }) => (
        <li>
          <Icon name={def?.icon} />
          <p>
            <b>{title(name)}</b> {def?.description} <small>{facts}</small>
          </p>
        </li>
      ))}
    </ul>
  );
}

function Menu({ session }: Props) {
  return (
    <Dialog session={session} heading="How to play">
      <p>
        Carry a flag to your own goal to score. Touch their carrier to steal it, or knock them out
        to make it fall.
      </p>
      {!session.isSpectator && <ControlsGuide session={session} />}
      <Kit session={session} />
      <div class="actions">
        <Back session={session} />
        <button
          class="secondary"
          aria-pressed={session.showsDebug}
          onClick={() => (session.showsDebug = !session.showsDebug)}
        >
          Debug overlay
        </button>
        <button class="secondary" onClick={() => session.leave()}>
          Leave
        </button>
      </div>
    </Dialog>
  );
}

function Invitation({ session, invite }: Props & { invite: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [isCopied, setCopied] = useState(false);
  const url = inviteUrl(invite);

  // Pages on plain HTTP have no clipboard, and there the link is left selected.
  function copy(): void {
    field.current?.select();
    navigator.clipboard?.writeText(url).then(
      () => setCopied(true),
      () => undefined,
    );
  }

  return (
    <Dialog session={session} heading="Invite a friend">
      <p>Whoever opens this link takes a bot’s seat in your match.</p>
      <div class="share">
        <input ref={field} readOnly aria-label="Invitation link" value={url} onFocus={copy} />
        <button class="secondary" onClick={copy}>
          {isCopied ? 'Copied' : 'Copy'}
        </button>
      </div>
      {isLoopback() && (
        <p class="aside">
          This link works on this computer only. To share with your network, start the server with{' '}
          <code>--host 0.0.0.0 --guests on</code> and open the game by this computer’s address.
        </p>
      )}
      <div class="actions">
        <Back session={session} />
      </div>
    </Dialog>
  );
}

export function Dialogs({ session, invite }: Props & { invite: string | null }) {
  if (session.dialog === 'invite' && invite)
    return <Invitation session={session} invite={invite} />;
  return session.dialog && <Menu session={session} />;
}
