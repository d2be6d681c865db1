// Tells the player what is happening: lines in the feed, banners, refusals, and a sound for each.

import { type Client, type EventKind, type GameEvent, TILE_UNITS } from '@flagrun/sdk';
import type { RefusalCode } from '@flagrun/sdk';
import { clamp, type Point } from '../arena/paint.js';
import { ACCENT, DANGER, teamStyle } from '../arena/palette.js';
import { playSound, type SoundName } from './sound.js';
import { raceGoal, REFUSALS, title } from './words.js';

/** Plain words, or a name in its team's colour. */
export type Phrase = string | { name: string; team: number | null };

export interface Notice {
  id: number;
  untilMs: number;
}

export type FeedLine = Notice & { icon: string; phrases: Phrase[] };
export type Banner = Notice & { heading: string; text: string; colour: string };
export type Toast = Notice & { text: string };

const FEED_LINES_MAX = 4;
const FEED_MS = 7000;
const BANNER_MS = 2000;
const TOAST_MS = 2200;
const HURT_MS = 400;
const EARSHOT_TILES = 16;
/** Events older than this were missed while away. They get a line in the feed, and no fanfare. */
const FRESH_S = 1;

export function isCurrent<Shown extends Notice>(notice: Shown | null): notice is Shown {
  return notice !== null && notice.untilMs > performance.now();
}

export class Commentary {
  feed: FeedLine[] = [];
  banner: Banner | null = null;
  toast: Toast | null = null;
  hurt: Notice | null = null;
  private lastId = 0;
  private isLive = true;
  /** By slot. A player who has left, or is out of sight, is no longer in the scene. */
  private readonly known = new Map<number, Exclude<Phrase, string>>();

  private readonly remarks: { [Kind in EventKind]?: (event: GameEvent<Kind>) => void } = {
    transfer: (event) => this.transferred(event),
    score: (event) => this.scored(event),
    flag_spawned: ({ type }) => {
      this.say('flag', `A ${type.replaceAll('_', ' ')} flag is up`);
      this.play('spawn');
    },
    race_started: ({ race_kind }) => {
      const goal = raceGoal(race_kind, this.client.state?.common.race?.target_score ?? 0);
      this.announce(race_kind === 'overtime' ? 'Overtime' : 'Go!', goal, ACCENT, 'go');
    },
    damage: ({ from, to }) => {
      if (this.isMe(to)) this.hurt = this.notice(HURT_MS);
      if (this.isMe(to) || this.isMe(from)) this.play(this.isMe(to) ? 'hurt' : 'hit');
    },
    knockout: (event) => {
      const { from, to } = event;
      if (from === null || from === to) this.say('bolt', this.who(to), ' went down');
      else this.say('bolt', this.who(from), ' knocked out ', this.who(to));
      this.play('knockout', event);
    },
    item: () => this.play('item'),
    player_joined: ({ slot, team }) => {
      if (this.client.state?.common.phase !== 'playing') return;
      this.say('arrow', this.who(slot), ` joined ${teamStyle(team).name}`);
    },
    player_left: ({ slot }) => this.say('arrow', this.known.get(slot) ?? 'Someone', ' left'),
  };

  constructor(private readonly client: Client) {
    client.on('event', (event) => this.remark(event));
    client.on('state', ({ scene }) => {
      for (const { slot, name, team } of scene.players) this.known.set(slot, { name, team });
    });
    client.on('world', () => (this.feed = []));
    client.on('refused', ({ request, code, detail }) => this.refuse(request?.name, code, detail));
    client.on('result', ({ winner }) => {
      const { me } = client;
      playSound(winner !== null && (!me || winner === me.team) ? 'victory' : 'defeat');
    });
    client.on('abilityStarted', ({ slot, name }) => {
      const kind = client.world?.defs.abilities[name]?.kind;
      const player = client.state?.scene.players.find((other) => other.slot === slot);
      if (kind && player) this.play(kind, player, this.isMe(slot) ? 1 : 0.5);
    });
  }

  refuse(name: string | undefined, code: RefusalCode, detail: string): void {
    const reason = REFUSALS[code];
    if (reason === null) return;
    const text = reason ?? title(detail);
    this.toast = { ...this.notice(TOAST_MS), text: name ? `${title(name)}: ${text}` : text };
    playSound('refusal');
  }

  private remark<Kind extends EventKind>(event: GameEvent<Kind>): void {
    const { state, world } = this.client;
    this.isLive = (state?.tick ?? 0) - event.tick <= FRESH_S * (world?.tick_hz ?? 0);
    this.remarks[event.kind]?.(event);
    this.isLive = true;
  }

  private transferred(event: GameEvent<'transfer'>): void {
    const { reason, from, to } = event;
    if (reason === 'pickup') this.say('flag', this.who(to), ' took a flag');
    if (reason === 'strike') this.say('sword', this.who(to), ' stole from ', this.who(from));
    if (reason === 'pass') this.say('arrow', this.who(from), ' passed to ', this.who(to));
    if (reason === 'drop') this.say('flag', this.who(from), ' dropped a flag');
    if (reason === 'reach' || reason === 'spawn') return;

    const sound = reason === 'strike' ? 'steal' : reason === 'drop' ? 'drop' : 'pickup';
    const heading = reason === 'strike' ? 'Stolen!' : 'You have the flag';
    if (this.isMe(to)) this.announce(heading, 'Run it to your goal', ACCENT, sound);
    else if (this.isMe(from) && reason === 'strike')
      this.announce('Flag lost', 'Shoot the thief', DANGER, 'drop');
    else this.play(sound, event, 0.7);
  }

  private scored({ team, slot, amount, cause }: GameEvent<'score'>): void {
    const { name, colour } = teamStyle(team);
    const points = `${amount > 0 ? '+' : ''}${amount}`;
    if (cause === 'cleared') return this.say('star', { name, team }, ' is back at 0');
    if (cause !== 'capture') return this.say('star', { name, team }, ` ${points}`);
    this.say('star', this.who(slot), ` captured ${points}`);
    const { me } = this.client;
    const heading = this.isMe(slot) ? 'You score!' : `${name} scores`;
    this.announce(heading, points, colour, !me || me.team === team ? 'capture' : 'conceded');
  }

  private isMe(slot: number | null): boolean {
    return slot === this.client.me?.slot;
  }

  private who(slot: number | null): Phrase {
    const player = this.client.state?.scene.players.find((other) => other.slot === slot);
    return player ?? this.known.get(slot ?? -1) ?? 'Someone';
  }

  private notice(lifeMs: number): Notice {
    return { id: ++this.lastId, untilMs: performance.now() + lifeMs };
  }

  private say(icon: string, ...phrases: Phrase[]): void {
    this.feed = [...this.feed, { ...this.notice(FEED_MS), icon, phrases }].slice(-FEED_LINES_MAX);
  }

  private announce(heading: string, text: string, colour: string, sound: SoundName): void {
    if (this.isLive) this.banner = { ...this.notice(BANNER_MS), heading, text, colour };
    this.play(sound);
  }

  /** A sound that has a place is quieter the further away it is, and comes from its side. */
  private play(sound: SoundName, { x, y }: Partial<Point> = {}, volume = 1): void {
    const ear = this.client.me;
    if (!this.isLive) return;
    if (x === undefined || y === undefined || ear?.x === undefined || ear.y === undefined)
      return playSound(sound, volume);
    const earshot = EARSHOT_TILES * TILE_UNITS;
    const nearness = 1 - Math.hypot(x - ear.x, y - ear.y) / earshot;
    playSound(sound, volume * nearness, clamp((x - ear.x) / earshot, -1, 1));
  }
}
