// Turns what is held into what the character does.

import {
  type Client,
  type ItemStack,
  type RefusalCode,
  type Scene,
  TILE_UNITS,
} from '@flagrun/sdk';
import type { Arena } from '../../arena/arena.js';
import { distance, Layout } from '../../arena/layout.js';
import type { Point } from '../../arena/paint.js';
import { type Actor, actorsOf } from '../../arena/stage.js';
import { bindAbilities, type Binding, bindPocket, type Place } from './bindings.js';
import type { Devices } from './devices.js';

/** A press that comes this much before its ability is ready still counts. */
const EARLY_PRESS_MS = 180;
/** A held ability that ran dry starts again by itself with this share of the mana back. */
const RESUME_MANA_SHARE = 0.3;

function bearing(from: Point, to: Point): number {
  return Math.atan2(to.y - from.y, to.x - from.x);
}

export class Driver {
  /** When each ability was asked for, until it starts or the wish grows old. */
  private readonly wishes = new Map<string, number>();
  /** The kinds of item in the bag, by key. Using one up leaves a gap, so the others keep theirs. */
  private pockets: (string | undefined)[] = [];
  private layout = new Layout([]);

  constructor(
    private readonly client: Client,
    private readonly arena: Arena,
    private readonly devices: Devices,
    private readonly onRefusal: (name: string, code: RefusalCode) => void,
  ) {
    client.on('world', ({ map }) => (this.layout = new Layout(map.rows)));
    client.on('state', ({ own }) => this.sortPockets(own?.inventory ?? []));
  }

  get bindings(): Binding[] {
    const { world, state } = this.client;
    return world && state?.own ? bindAbilities(state.own.abilities, world.defs) : [];
  }

  get items(): (ItemStack & Place)[] {
    const inventory = this.client.state?.own?.inventory ?? [];
    return this.pockets.flatMap((name, i) => {
      const count = inventory.reduce(
        (sum, stack) => sum + (stack.name === name ? stack.count : 0),
        0,
      );
      return name === undefined ? [] : { name, count, ...bindPocket(i) };
    });
  }

  /** Uses a consumable, or puts equipment on. */
  useItem(name: string): void {
    const isEquipment = this.client.world?.defs.items[name]?.type === 'equipment';
    this.client.item(isEquipment ? 'equip' : 'use', name);
  }

  /** Call it when a control has gone down, and `update` after it. */
  press(control: string): void {
    const item = this.items.find(({ controls }) => controls.includes(control));
    if (item) this.useItem(item.name);

    const binding = this.bindings.find(({ controls }) => controls.includes(control));
    if (!binding) return;
    const { name, ability } = binding;
    const code = this.client.abilityRefusal(name);
    // Fire and held abilities are kept down through anything, and their buttons dim instead.
    const isTapped = !ability.held && !binding.controls.includes('Thumb');
    if (isTapped && code && code !== 'not_playing') this.onRefusal(name, code);
    this.wishes.set(name, performance.now());
  }

  /** Call it for every frame, and whenever a control changes. `scene` is the one on show. */
  update(scene: Scene | undefined): void {
    const { move } = this.devices;
    this.client.move(move.x, move.y);
    const actors = scene ? actorsOf(scene) : [];
    const self = actors.find(({ player }) => player.slot === this.client.me?.slot);
    if (!self) return;

    const radians = this.chooseAim(self, actors);
    if (radians !== null) this.client.aim((radians * 180) / Math.PI);
    for (const binding of this.bindings) this.driveAbility(binding, self);
  }

  private sortPockets(inventory: ItemStack[]): void {
    const names = inventory.map(({ name }) => name);
    this.pockets = this.pockets.map((name) => names.find((held) => held === name));
    for (const name of names)
      if (!this.pockets.includes(name))
        this.pockets[[...this.pockets, undefined].indexOf(undefined)] = name;
  }

  private isHeld({ controls }: Binding): boolean {
    return controls.some((control) => this.devices.held.has(control));
  }

  /** With no mouse and no tilted stick, a beam seeks the nearest opponent. Else one looks ahead. */
  private chooseAim(self: Actor, actors: Actor[]): number | null {
    const { aim, mouse, move } = this.devices;
    if (aim) return Math.atan2(aim.y, aim.x);
    if (mouse)
      return bearing(
        this.arena.toScreen({ x: self.at.x * TILE_UNITS, y: self.at.y * TILE_UNITS }),
        mouse,
      );

    const beam = this.bindings.find((it) => it.ability.kind === 'beam' && this.isHeld(it));
    const target = beam && this.nearestOpponent(self, actors, beam.ability.range / TILE_UNITS);
    if (target) return bearing(self.at, target.at);
    return move.x || move.y ? Math.atan2(move.y, move.x) : null;
  }

  private nearestOpponent(self: Actor, actors: Actor[], rangeTiles: number): Actor | undefined {
    const gap = ({ at }: Actor) => distance(self.at, at);
    const reach = ({ at }: Actor) =>
      distance(self.at, this.layout.cast(self.at, bearing(self.at, at), rangeTiles));
    return actors
      .filter(({ player }) => player.team !== self.player.team && !player.knocked_out)
      .filter((other) => gap(other) <= rangeTiles && gap(other) <= reach(other))
      .sort((a, b) => gap(a) - gap(b))[0];
  }

  private driveAbility(binding: Binding, self: Actor): void {
    const { client } = this;
    const { name, ability } = binding;
    const own = client.state?.own;
    const isHeld = this.isHeld(binding);
    if (ability.held && !isHeld) {
      if (self.player.running.includes(name)) client.stopAbility(name);
      return;
    }
    const isWished = performance.now() - (this.wishes.get(name) ?? -Infinity) < EARLY_PRESS_MS;
    const hasRested = !!own && own.mana >= own.max_mana * RESUME_MANA_SHARE;
    const repeats =
      isHeld && (ability.held ? hasRested || !ability.mana_per_s : ability.kind === 'beam');
    if (!(isWished || repeats) || client.abilityRefusal(name)) return;
    this.wishes.delete(name);
    client.startAbility(name);
  }
}
