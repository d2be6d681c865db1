/**
 * Which abilities are shown as running, for every player, with one callback for each change.
 *
 * Other players' follow the server. The player's own start and stop as soon as they ask; the server
 * then has no say about that ability until it has answered, so that nothing is played twice.
 */

import type { Emit } from './emitter.js';
import type { Command } from './pilot.js';
import type { AbilityDef, Defs, GameEvent, RefusalCode } from './protocol.js';
import { ownPlayer, type State } from './state.js';

export interface AbilityChange {
  slot: number;
  name: string;
  /** True if the server has not confirmed it yet. */
  predicted: boolean;
  /** The server's report, which says where a beam ended. Null if predicted, or seen in mid-run. */
  event: GameEvent<'ability'> | null;
}

/** One line of a debug overlay. */
export interface AbilityStatus {
  slot: number;
  name: string;
  client: boolean;
  server: boolean;
}

export interface AbilityEvents {
  abilityStarted: AbilityChange;
  abilityStopped: AbilityChange;
  /** The server refused a start that was shown. It has been stopped, if it was still running. */
  abilityUndone: { slot: number; name: string; code: RefusalCode };
}

interface Guess {
  name: string;
  starts: boolean;
  command: Command;
  /** Ticks from the start until it may start again. */
  busyTicks: number;
}

export class AbilityTracker {
  private readonly shown = new Map<number, Set<string>>();
  private guesses: Guess[] = [];
  /** The player's timed abilities, each with the tick at which it is predicted to end. */
  private readonly ends = new Map<string, { slot: number; tick: number }>();
  /** Those that have ended here, while the server may still say that they run. */
  private readonly spent = new Set<string>();

  constructor(private readonly emit: Emit<AbilityEvents>) {}

  running(slot: number): string[] {
    return [...(this.shown.get(slot) ?? [])];
  }

  /** The tick from which an ability may start again; 0 if it is not cooling down. */
  readyAt(name: string, state: State): number {
    const guessed = this.guesses
      .filter((guess) => guess.name === name && guess.starts)
      .map(({ command, busyTicks }) => command.tick + busyTicks);
    return Math.max(state.own?.cooldowns[name] ?? 0, ...guessed);
  }

  /** Why the server would refuse a start at `tick`, as far as a client can tell. */
  refusal(name: string, state: State, defs: Defs, tick: number): RefusalCode | null {
    const { own } = state;
    const player = ownPlayer(state);
    const ability = defs.abilities[name];
    if (!own || !player || state.common.phase !== 'playing') return 'not_playing';
    if (player.knocked_out) return 'knocked_out';
    if (!ability || !own.abilities.includes(name)) return 'not_granted';

    const running = this.running(player.slot);
    const tags = [
      ...running.flatMap((other) => defs.abilities[other]?.grants ?? []),
      ...own.buffs.flatMap((buff) => defs.buffs[buff.name]?.tags ?? []),
      ...(own.flags.length ? ['carrying'] : []),
      ...(player.immune ? ['immune'] : []),
    ];
    if (running.includes(name)) return 'already_running';
    if (this.readyAt(name, state) > tick) return 'cooldown';
    if (ability.blocked_by.some((tag) => tags.includes(tag))) return 'blocked';
    if (own.mana < ability.mana || (ability.mana_per_s > 0 && own.mana <= 0)) return 'no_mana';
    if (ability.kind === 'pass' && !own.flags.length) return 'not_carrying';
    return null;
  }

  predictStart(slot: number, name: string, ability: AbilityDef, command: Command): void {
    const { held, duration_ticks, cooldown_ticks } = ability;
    this.guesses.push({ name, starts: true, command, busyTicks: held ? 0 : cooldown_ticks });
    this.spent.delete(name);
    if (!held) this.ends.set(name, { slot, tick: command.tick + duration_ticks });
    this.start({ slot, name, predicted: true, event: null });
  }

  predictStop(slot: number, name: string, command: Command): void {
    this.guesses.push({ name, starts: false, command, busyTicks: 0 });
    this.stop({ slot, name, predicted: true, event: null });
  }

  /** Ends the player's timed abilities as the predicted tick passes. */
  expire(tick: number): void {
    for (const [name, end] of this.ends) {
      if (end.tick > tick) continue;
      this.ends.delete(name);
      this.spent.add(name);
      this.stop({ slot: end.slot, name, predicted: true, event: null });
    }
  }

  /** `unanswered` are the commands that the server has not applied, as of `state`. */
  update(state: State, events: readonly GameEvent[], unanswered: readonly Command[]): void {
    const ownSlot = state.own?.slot ?? null;
    const isGuessed = (slot: number, name: string) =>
      slot === ownSlot && this.guesses.some((guess) => guess.name === name);

    for (const event of events) {
      if (event.kind === 'refused' && ownSlot !== null) this.undo(ownSlot, event);
      if (event.kind !== 'ability' || isGuessed(event.slot, event.name)) continue;
      const change = { slot: event.slot, name: event.name, predicted: false, event };
      this.stop(event.op === 'stop' ? change : { ...change, event: null });
      if (event.op === 'start') this.start(change);
    }
    this.guesses = this.guesses.filter(({ command }) => unanswered.includes(command));

    const ownRunning = ownPlayer(state)?.running ?? [];
    for (const name of this.spent)
      if (!ownRunning.includes(name) && !this.guesses.some((guess) => guess.name === name))
        this.spent.delete(name);
    this.follow(
      state,
      (slot, name) => isGuessed(slot, name) || (slot === ownSlot && this.spent.has(name)),
    );
  }

  /** Catches what no event told of: a late join, a player who comes into view or leaves it. */
  private follow(state: State, isOurs: (slot: number, name: string) => boolean): void {
    const server = new Map(state.scene.players.map(({ slot, running }) => [slot, running]));
    for (const [slot, names] of this.shown)
      for (const name of names)
        if (!server.get(slot)?.includes(name) && !isOurs(slot, name))
          this.stop({ slot, name, predicted: false, event: null });
    for (const [slot, names] of server)
      for (const name of names)
        if (!isOurs(slot, name)) this.start({ slot, name, predicted: false, event: null });
  }

  private undo(slot: number, { seq, code }: GameEvent<'refused'>): void {
    const guess = this.guesses.find(({ command }) => command.seq === seq);
    if (!guess?.starts) return;
    this.stop({ slot, name: guess.name, predicted: false, event: null });
    this.emit('abilityUndone', { slot, name: guess.name, code });
  }

  private start(change: AbilityChange): void {
    const names = this.shown.get(change.slot) ?? new Set();
    if (names.has(change.name)) return;
    this.shown.set(change.slot, names.add(change.name));
    this.emit('abilityStarted', change);
  }

  private stop(change: AbilityChange): void {
    if (!this.shown.get(change.slot)?.delete(change.name)) return;
    if (this.ends.get(change.name)?.slot === change.slot) this.ends.delete(change.name);
    this.emit('abilityStopped', change);
  }
}
