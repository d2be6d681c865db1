// The controls of whichever device is in use.

import type { Device } from '../controls/bindings.js';
import type { Props } from '../match.js';
import { title } from '../words.js';

type Row = [keys: string[], action: string];

const BASICS: Record<Device, { first: Row[]; last: Row[] }> = {
  keyboard: {
    first: [
      [['W', 'A', 'S', 'D'], 'Move'],
      [['Mouse'], 'Aim'],
    ],
    last: [[['1', '2', '3'], 'Items']],
  },
  gamepad: {
    first: [
      [['Left stick'], 'Move'],
      [['Right stick'], 'Aim'],
    ],
    last: [[['D-pad'], 'Items']],
  },
  touch: {
    first: [
      [['Left thumb'], 'Drag to move'],
      [['Right thumb'], 'Hold to fire, drag to aim'],
    ],
    last: [],
  },
};

export function ControlsGuide({ session: { devices, driver } }: Props) {
  const { first, last } = BASICS[devices.device];
  const abilities = driver.bindings.flatMap(({ name, labels }): Row[] => {
    const label = labels[devices.device];
    return label ? [[[label], title(name)]] : [];
  });
  return (
    <ul class="guide" aria-label="Controls">
      {[...first, ...abilities, ...last].map(([keys, action]) => (
        <li>
          <span>
            {keys.map((key) => (
              <kbd>{key}</kbd>
            ))}
          </span>
          {action}
        </li>
      ))}
    </ul>
  );
}
