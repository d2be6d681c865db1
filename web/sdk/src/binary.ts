/** `flagrun.bin.v1`: `state` and `input` in binary frames. All other messages stay JSON text. */

import { blank, ByteReader, change, columnOf, hasBit, present } from './binary_schema.js';
import type { Cell, Field, Row, Schema } from './binary_schema.js';
import { aimToInteger, axisToInteger } from './rounding.js';
import type { InputMessage, StateMessage } from './protocol.js';

/** The bits of a state's first number. One for each of the schema's sections follows them. */
const CLOCK_BIT = 0;
const WHOLE_BIT = 1;
const EVENTS_BIT = 2;
const FIRST_SECTION_BIT = 3;

const INPUT_TYPE = 1;

/** Rebuilds one socket's states. Make one for each socket, and give it every binary frame. */
export class StateDecoder {
  private schema: Schema | undefined;
  private sections = new Map<string, Cell>();
  private tick = 0;
  private world = 0;
  private lastEvent = 0;

  /** Returns just what the JSON protocol would have sent. Throws if the frame is malformed. */
  decode(frame: Uint8Array | ArrayBuffer): StateMessage {
    const reader = new ByteReader(frame instanceof Uint8Array ? frame : new Uint8Array(frame));
    const bits = reader.varint();
    if (hasBit(bits, CLOCK_BIT)) {
      this.tick = reader.varint();
      this.world = reader.varint();
    } else {
      this.tick++;
    }

    const state: Record<string, unknown> = { type: 'state', tick: this.tick, world: this.world };
    if (hasBit(bits, WHOLE_BIT)) this.startAnew(reader, state);
    const schema = this.schema;
    if (!schema) throw new Error('The first binary state has no schema');

    schema.sections.forEach((field, i) => {
      if (!hasBit(bits, FIRST_SECTION_BIT + i)) return;
      let old = this.sections.get(field[0]) ?? blank(field);
      if (field[0] === 'own') old = this.followScene(schema, field, old as Row);
      const cell = change(reader, field, old);
      this.sections.set(field[0], cell);
      state[field[0]] = present(schema, field, cell);
    });
    if (hasBit(bits, EVENTS_BIT)) state['events'] = this.readEvents(reader, schema);
    return state as unknown as StateMessage;
  }

  private startAnew(reader: ByteReader, state: Record<string, unknown>): void {
    this.sections.clear();
    this.lastEvent = 0;
    const size = reader.varint();
    if (size === 0) return;
    const { schema, ...rest } = JSON.parse(reader.text(size)) as { schema: Schema };
    this.schema = schema;
    Object.assign(state, rest);
  }

  /** The player's position is sent once: `own` changes from where the scene has put them. */
  private followScene(schema: Schema, ownField: Field, own: Row): Row {
    const sceneField = schema.sections.find((field) => field[0] === 'scene');
    const [playersField, playersColumn] = columnOf(sceneField, 'players');
    const [motionField, motionColumn] = columnOf(ownField, 'motion');
    const slot = own[columnOf(ownField, 'slot')[1]];
    const slotColumn = columnOf(playersField, 'slot')[1];
    const players = (this.sections.get('scene') as Row[][] | undefined)?.[playersColumn];
    const player = players?.find((row) => row[slotColumn] === slot);
    if (!player) return own;

    const motion = [...(own[motionColumn] as Row)];
    for (const axis of ['x', 'y']) {
      motion[columnOf(motionField, axis)[1]] = player[columnOf(playersField, axis)[1]] ?? 0;
    }
    return own.map((cell, column) => (column === motionColumn ? motion : cell));
  }

  private readEvents(reader: ByteReader, schema: Schema): unknown[] {
    const events = [];
    for (let gap = reader.varint(); gap > 0; gap = reader.varint()) {
      this.lastEvent += gap;
      const field = schema.events[reader.varint()];
      if (!field) throw new Error('The binary state has an event that its schema lacks');
      const tick = this.tick - reader.signed();
      const fields = present(schema, field, change(reader, field, blank(field))) as object;
      events.push({ n: this.lastEvent, tick, kind: field[0], ...fields });
    }
    return events;
  }
}

function varint(value: number): number[] {
  const bytes = [];
  for (; value >= 0x80; value = Math.floor(value / 0x80)) bytes.push((value % 0x80) | 0x80);
  return [...bytes, value];
}

/** The binary frame that means the same to the server as this message in JSON. */
export function encodeInput(input: Omit<InputMessage, 'type'>): Uint8Array {
  return Uint8Array.from([
    INPUT_TYPE,
    ...varint(input.seq),
    ...varint(input.world),
    ...input.move.map(axisToInteger),
    ...varint(aimToInteger(input.aim)),
  ]);
}
