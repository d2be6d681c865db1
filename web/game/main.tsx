import { MotionStep } from '@flagrun/sdk';
import { render } from 'preact';
import { readLink } from './link.js';
import { Match } from './match.js';
import { Title } from './screens/title.js';
import { wakeSound } from './sound.js';
import './styles/index.css';

/** Without the movement step the game still plays, but every move waits for the server. */
const motion = await fetch('motion.wasm')
  .then(async (response) => MotionStep.load(await response.arrayBuffer()))
  .catch((error) => void console.warn('Movement will not be predicted:', error));

function route(): void {
  const { seat, invite } = readLink();
  render(
    seat ? (
      <Match key={location.hash} seat={seat} invite={invite} motion={motion} />
    ) : (
      <Title key={location.hash} invite={invite} />
    ),
    document.body,
  );
}

addEventListener('hashchange', route);
addEventListener('click', wakeSound);
addEventListener('keydown', wakeSound);
addEventListener('touchend', wakeSound);
route();
