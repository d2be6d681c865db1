// One seat being played: joins the SDK's client to the arena, the controls and the commentary.

import { Client, type MotionStep, type Scene, type Seat } from '@flagrun/sdk';
import { Arena } from '../arena/arena.js';
import { Commentary } from './commentary.js';
import { Devices } from './controls/devices.js';
import { Driver } from './controls/driver.js';
import { runFrames } from './frames.js';
import { goHome } from './link.js';
import { Meter } from './meter.js';
import { changeSettings, settings } from './settings.js';

export type Dialog = 'menu' | 'invite';

export class Session {
  readonly client: Client;
  readonly devices: Devices;
  readonly driver: Driver;
  readonly commentary: Commentary;
  readonly meter: Meter;
  dialog: Dialog | null = null;
  showsDebug = false;
  /** Whom a spectator's camera follows; null for the whole map. */
  watchedSlot: number | null = null;
  /** The player's place in the result of the match that was played last. */
  participant: number | null = null;
  /** When the last result came, and the last word of travel. */
  resultMs = 0;
  travelMs = -Infinity;
  /** The scene of the last frame. */
  scene: Scene | null = null;

  private readonly arena: Arena;
  private readonly stopFrames = runFrames(() => this.drawFrame());

  /** Controls that work at any time. */
  private readonly shortcuts: Record<string, () => void> = {
    Escape: () => this.toggleMenu(),
    KeyH: () => this.toggleMenu(),
    Pad9: () => this.toggleMenu(),
    KeyM: () => changeSettings({ muted: !settings.muted }),
    Backquote: () => (this.showsDebug = !this.showsDebug),
  };

  constructor(seat: Seat, canvas: HTMLCanvasElement, motion: MotionStep | undefined) {
    const client = (this.client = new Client(seat, { motion }));
    const arena = (this.arena = new Arena(canvas));
    this.commentary = new Commentary(client);
    this.meter = new Meter(client);
    this.devices = new Devices(canvas, (pressed) => this.controlChanged(pressed));
    this.driver = new Driver(client, arena, this.devices, (name, code) =>
      this.commentary.refuse(name, code, code),
    );

    client.on('world', (world) => arena.setWorld(world));
    client.on('state', () => (this.participant = client.me?.participant ?? this.participant));
    client.on('travel', () => (this.travelMs = performance.now()));
    client.on('result', () => (this.resultMs = performance.now()));
    client.on('abilityStarted', ({ slot, name, event }) => arena.showAbility(slot, name, event));
    client.on('event', (event) => {
      if (event.kind !== 'ability') arena.show(event);
    });
  }

  get isSpectator(): boolean {
    return this.client.welcome?.player_id === null;
  }

  destroy(): void {
    this.stopFrames();
    this.devices.destroy();
    this.client.close();
  }

  leave(): void {
    this.client.leave();
    goHome();
  }

  /** Seconds from now until a tick. */
  secondsUntil(tick: number): number {
    return (tick - this.client.tick) / (this.client.world?.tick_hz ?? 1);
  }

  openDialog(dialog: Dialog | null): void {
    this.dialog = dialog;
    this.devices.enable(dialog === null);
  }

  /** Moves a spectator's camera on by `steps`, through the players and the whole map. */
  watchNext(steps: number): void {
    const slots = [null, ...(this.client.state?.scene.players.map(({ slot }) => slot) ?? [])];
    const index = Math.max(0, slots.indexOf(this.watchedSlot)) + steps;
    this.watchedSlot = slots.at(index % slots.length) ?? null;
  }

  private toggleMenu(): void {
    this.openDialog(this.dialog ? null : 'menu');
  }

  /** Acts at once, so that a slow frame does not delay the input. */
  private controlChanged(pressed: string | null): void {
    if (pressed) this.shortcuts[pressed]?.();
    if (pressed && !this.dialog) {
      this.driver.press(pressed);
      if (this.isSpectator) this.watchNext(Math.sign(this.devices.move.x));
    }
    this.driver.update(this.client.view()?.scene);
  }

  private drawFrame(): void {
    const { client } = this;
    this.devices.pollGamepad();
    const view = client.view();
    this.driver.update(view?.scene);
    this.meter.countFrame();

    // Between matches the last scene stays, behind the result.
    this.scene = view?.scene ?? (client.result && this.scene);
    const own = client.state?.own;
    const self = own?.slot;
    const healthShare = own?.max_health ? own.health / own.max_health : undefined;
    const viewpoint = { follow: self ?? this.watchedSlot, self, healthShare, bare: !view };
    if (this.scene) this.arena.draw(this.scene, viewpoint);
  }
}
