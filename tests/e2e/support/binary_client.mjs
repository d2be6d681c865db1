// A player on the binary protocol, with the SDK's decoder and nothing else of it.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import WebSocket from 'ws';
import { BUILD } from './machine.mjs';
import { lagging, until } from './wait.mjs';

export const sdk = await import(pathToFileURL(join(BUILD, 'sdk/index.mjs')));

export class BinaryClient {
  frames = []; // every message as it came
  messages = [];
  state = {};
  seq = 0;

  constructor(seat) {
    const decoder = new sdk.StateDecoder();
    this.socket = new WebSocket(seat.ws_url, 'flagrun.bin.v1');
    this.socket.on('open', () => this.send({ type: 'hello', ticket: seat.ticket }));
    this.socket.on('error', (error) => (this.error = error));
    const receive = lagging()((data, isBinary) => {
      const message = isBinary ? decoder.decode(data) : JSON.parse(data);
      this.frames.push(data);
      this.messages.push(message);
      if (message.type === 'state') Object.assign(this.state, message);
      if (message.type === 'world') this.send({ type: 'ready', world: message.world });
    });
    this.socket.on('message', receive);
  }

  send(message) {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  command(type, fields) {
    this.send({ type, seq: ++this.seq, world: this.state.world, ...fields });
  }

  move(x, y, aim = 0) {
    this.socket.send(
      sdk.encodeInput({ seq: ++this.seq, world: this.state.world, move: [x, y], aim }),
    );
  }

  until(check) {
    return until(() => check(this), String(check));
  }
}

/** What a client knew at each tick of a match at which it was sent a state. */
export function statesByTick(messages) {
  const states = new Map();
  let known = {};
  for (const message of messages.filter(({ type }) => type === 'state')) {
    known = { ...known, ...message };
    if (known.common.phase !== 'lobby') states.set(message.tick, known);
  }
  return states;
}

export function eventsOf(messages) {
  return messages.flatMap((message) => message.events ?? []);
}
