// The page while it has a seat: the arena, the HUD over it, and whichever screen the moment needs.

import type { MotionStep, Seat } from '@flagrun/sdk';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Hud } from './hud/hud.js';
import { Toolbar } from './hud/toolbar.js';
import { Dialogs } from './screens/dialogs.js';
import { Lobby } from './screens/lobby.js';
import { Ended, Reconnecting, Travel, Waiting } from './screens/notices.js';
import { Result } from './screens/result.js';
import { Session } from './session.js';

/** The arena is drawn for every frame, and the page over it this often. */
const REFRESH_MS = 50;
/** Travel is often over before its screen can be read, which then stays into the countdown. */
const TRAVEL_MS = 1000;

export interface Props {
  session: Session;
}

interface MatchProps {
  seat: Seat;
  invite: string | null;
  motion: MotionStep | undefined;
}

function Screen({ session, invite }: Props & { invite: string | null }) {
  const { ending, state, result, destination, world } = session.client;
  if (ending) return <Ended reason={ending.reason} />;
  if (!state) return <Waiting heading="Connecting" />;
  if (result) return <Result session={session} result={result} canInvite={!!invite} />;
  const lingers =
    state.common.phase !== 'playing' && performance.now() < session.travelMs + TRAVEL_MS;
  if (destination !== null || state.common.phase === 'transition' || lingers)
    return <Travel name={destination ?? world?.map.name ?? ''} world={world} />;
  if (!world || state.common.phase === 'lobby' || state.common.phase === 'waiting')
    return <Lobby session={session} state={state} />;
  return <Hud session={session} state={state} world={world} />;
}

export function Match({ seat, invite, motion }: MatchProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [session, setSession] = useState<Session | 'broken' | null>(null);
  const [, setRefreshes] = useState(0);

  useEffect(() => {
    if (!canvas.current) return;
    let started: Session;
    try {
      started = new Session(seat, canvas.current, motion);
    } catch {
      return setSession('broken'); // the link's address is not one that a socket can open
    }
    setSession(started);
    const refresh = () => setRefreshes((count) => count + 1);
    const timer = setInterval(refresh, REFRESH_MS);
    // A hidden tab's timer may not have fired for a minute.
    document.addEventListener('visibilitychange', refresh);
    return () => {
      clearInterval(timer);
      document.removeEventListener('visibilitychange', refresh);
      started.destroy();
    };
  }, []);

  const live = session === 'broken' ? null : session;
  return (
    <main
      class="match"
      data-device={live?.devices.device}
      data-status={live?.client.status}
      data-phase={live?.client.state?.common.phase}
      data-map={live?.client.world?.map.name}
    >
      <canvas ref={canvas} class="arena" role="img" aria-label="The arena" />
      {session === 'broken' && <Ended reason="bad_ticket" />}
      {live && <Screen session={live} invite={invite} />}
      {live && !live.client.ending && (
        <>
          <Toolbar session={live} canInvite={!!invite} />
          {live.client.status === 'reconnecting' && <Reconnecting />}
          <Dialogs session={live} invite={invite} />
        </>
      )}
    </main>
  );
}
