// The first thing that a visitor sees: one button, and a match.

import { useEffect, useRef, useState } from 'preact/hooks';
import { startBackdrop } from '../backdrop.js';
import { fetchOffer, type Offer, requestSeat } from '../guest.js';
import { goHome, goTo } from '../link.js';
import { Icon } from '../parts.js';
import { changeSettings, settings } from '../settings.js';
import { title } from '../words.js';

/** At three bytes to a UTF-16 unit, this is within the server's limit of 64 bytes. */
const NAME_LENGTH_MAX = 20;
const DEFAULT_MODE = 'classic';
const GAMEPAD_POLL_MS = 80;

const STEPS = [
  { icon: 'flag', heading: 'Grab', text: 'Run over a flag to take it.' },
  { icon: 'arrow', heading: 'Run', text: 'Carry it to your own goal.' },
  { icon: 'bolt', heading: 'Steal', text: 'Touch or shoot their carrier.' },
];

function modeText({ name, teams, team_size }: Offer['modes'][number]): string {
  const sides = teams === 2 ? `${team_size} v ${team_size}` : `${teams} teams of ${team_size}`;
  return `${title(name)} · ${sides}`;
}

/** Lets a gamepad's first button submit a form. */
function submitByGamepad(form: HTMLFormElement | null): () => void {
  let wasPressed = true;
  const timer = setInterval(() => {
    const isPressed = !!navigator.getGamepads?.().some((pad) => pad?.buttons[0]?.pressed);
    if (isPressed && !wasPressed) form?.requestSubmit();
    wasPressed = isPressed;
  }, GAMEPAD_POLL_MS);
  return () => clearInterval(timer);
}

function PlayForm({ invite, modes }: { invite: string | null; modes: Offer['modes'] }) {
  const form = useRef<HTMLFormElement>(null);
  const [name, setName] = useState(settings.name);
  const [chosen, choose] = useState(DEFAULT_MODE);
  const [isBusy, setBusy] = useState(false);
  const [problem, setProblem] = useState('');
  const mode = (modes.find((it) => it.name === chosen) ?? modes[0])?.name;
  useEffect(() => submitByGamepad(form.current), []);

  function play(event: Event): void {
    event.preventDefault();
    if (isBusy) return;
    setBusy(true);
    changeSettings({ name: name.trim() });
    requestSeat({ name: name.trim() || undefined, ...(invite ? { invite } : { mode }) })
      .then((seat) => goTo({ seat, invite: seat.invite }))
      .catch(({ message }: Error) => setProblem(message))
      .finally(() => setBusy(false));
  }

  return (
    <form ref={form} class="play" onSubmit={play}>
      <input
        aria-label="Your name"
        placeholder="Your name"
        autocomplete="nickname"
        spellcheck={false}
        maxLength={NAME_LENGTH_MAX}
        value={name}
        onInput={({ currentTarget }) => setName(currentTarget.value)}
      />
      <button class="primary" disabled={isBusy}>
        {invite ? 'Join' : 'Play'}
      </button>
      {!invite && modes.length > 1 && (
        <div class="modes" role="group" aria-label="Mode">
          {modes.map((it) => (
            <button type="button" aria-pressed={it.name === mode} onClick={() => choose(it.name)}>
              {modeText(it)}
            </button>
          ))}
        </div>
      )}
      {problem && (
        <p class="problem" role="alert">
          {problem}
          {invite && (
            <button type="button" onClick={goHome}>
              Start your own
            </button>
          )}
        </p>
      )}
    </form>
  );
}

export function Title({ invite }: { invite: string | null }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [offer, setOffer] = useState<Offer>({ guests: true, modes: [] });
  useEffect(() => (canvas.current ? startBackdrop(canvas.current) : undefined), []);
  // If this fails, so will Play, which then says why.
  useEffect(() => void fetchOffer().then(setOffer, () => undefined), []);

  return (
    <main class="title">
      <canvas ref={canvas} class="arena" aria-hidden="true" />
      <div class="screen">
        <h1 class="logo">
          <Icon name="flag" />
          Flag<em>run</em>
        </h1>
        <p class="tagline">
          {invite ? 'A friend has saved you a seat.' : 'Grab the flag. Run it home.'}
        </p>
        {offer.guests ? (
          <PlayForm invite={invite} modes={offer.modes} />
        ) : (
          <p class="panel closed">
            This server takes no guests, so you need a link from whoever runs your match. Its
            operator can let everyone in with <code>--guests on</code>.
          </p>
        )}
        <ol class="steps">
          {STEPS.map(({ icon, heading, text }) => (
            <li>
              <Icon name={icon} plain />
              <b>{heading}</b>
              {text}
            </li>
          ))}
        </ol>
      </div>
    </main>
  );
}
