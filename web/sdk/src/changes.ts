/** Compares each section of a state with the one before, and says what changed. */

import type { Emit } from './emitter.js';
import type { Common, Phase, Team, TeamMember } from './protocol.js';

export interface ChangeEvents {
  /** The data that everyone sees changed. The three events below come first. */
  common: Common;
  phaseChanged: { phase: Phase; previous: Phase | null };
  /** A team that has just appeared is taken to have had 0. */
  scoreChanged: { team: number; score: number; previous: number };
  teamRemoved: { team: number };
  /** The data of the player's own team changed; null if there is none. The two below come first. */
  team: Team | null;
  memberJoined: TeamMember;
  memberLeft: TeamMember;
}

/** A new socket repeats every section, so presence alone does not mean a change. */
function isSame(before: unknown, after: unknown): boolean {
  return before === after || JSON.stringify(before) === JSON.stringify(after);
}

export function raiseCommon(before: Common | null, after: Common, emit: Emit<ChangeEvents>): void {
  if (isSame(before, after)) return;
  if (before?.phase !== after.phase)
    emit('phaseChanged', { phase: after.phase, previous: before?.phase ?? null });
  for (const { id, score } of after.teams) {
    const previous = before?.teams.find((team) => team.id === id)?.score ?? 0;
    if (score !== previous) emit('scoreChanged', { team: id, score, previous });
  }
  for (const { id } of before?.teams ?? [])
    if (!after.teams.some((team) => team.id === id)) emit('teamRemoved', { team: id });
  emit('common', after);
}

export function raiseTeam(before: Team | null, after: Team | null, emit: Emit<ChangeEvents>): void {
  if (isSame(before, after)) return;
  const onlyIn = (team: Team | null, other: Team | null) =>
    team?.members.filter(({ id }) => !other?.members.some((member) => member.id === id)) ?? [];
  for (const member of onlyIn(before, after)) emit('memberLeft', member);
  for (const member of onlyIn(after, before)) emit('memberJoined', member);
  emit('team', after);
}
