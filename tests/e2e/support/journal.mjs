// Reads and rewrites journal files. Written from docs/reliability.md, so it also tests that page.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const SIGNATURE = Buffer.from('flagrun journal 1\n');
const CHECKSUM_BYTES = 4;

export const journalPath = (node, matchId) => join(node.dataDir, 'journals', `${matchId}.journal`);

/** SipHash-2-4, for a key whose upper half is zero. */
function sipHash(bytes, key) {
  const v = [
    0x736f6d6570736575n ^ key,
    0x646f72616e646f6dn,
    0x6c7967656e657261n ^ key,
    0x7465646279746573n,
  ];
  const rotate = (word, bits) => BigInt.asUintN(64, (word << bits) | (word >> (64n - bits)));
  const mix = (sum, other, bits, sumBits) => {
    const added = BigInt.asUintN(64, v[sum] + v[other]);
    v[other] = rotate(v[other], bits) ^ added;
    v[sum] = rotate(added, sumBits);
  };
  const rounds = (count) => {
    while (count-- > 0) {
      mix(0, 1, 13n, 32n);
      mix(2, 3, 16n, 0n);
      mix(0, 3, 21n, 0n);
      mix(2, 1, 17n, 32n);
    }
  };
  const padded = Buffer.concat([bytes], bytes.length - (bytes.length % 8) + 8);
  padded[padded.length - 1] = bytes.length;
  for (let at = 0; at < padded.length; at += 8) {
    v[3] ^= padded.readBigUInt64LE(at);
    rounds(2);
    v[0] ^= padded.readBigUInt64LE(at);
  }
  v[2] ^= 0xffn;
  rounds(4);
  return v[0] ^ v[1] ^ v[2] ^ v[3];
}

const varint = (number) => (number < 128 ? [number] : [number | 128, ...varint(number >> 7)]);

/** The whole records of a file, each as {type, payload, end}. Checksums are not looked at. */
export function readJournal(path) {
  const bytes = readFileSync(path);
  const records = [];
  for (let at = SIGNATURE.length; at < bytes.length;) {
    let size = 0;
    for (let shift = 0, more = true; more; shift += 7) {
      more = bytes[at] > 127;
      size |= (bytes[at++] & 127) << shift;
    }
    const type = String.fromCharCode(bytes[at++]);
    const end = at + size + CHECKSUM_BYTES;
    if (end <= bytes.length) records.push({ type, payload: bytes.subarray(at, at + size), end });
    at = end;
  }
  return records;
}

/** Replaces each record's payload with what `change` gives, if anything, under true checksums. */
export function rewriteJournal(path, change) {
  const parts = [SIGNATURE];
  let chain = 0n;
  for (const record of readJournal(path)) {
    const payload = Buffer.from(change(record) ?? record.payload);
    const head = Buffer.from([...varint(payload.length), record.type.charCodeAt(0)]);
    chain = BigInt.asUintN(32, sipHash(Buffer.concat([head, payload]), chain));
    const checksum = Buffer.alloc(CHECKSUM_BYTES);
    checksum.writeUInt32LE(Number(chain));
    parts.push(head, payload, checksum);
  }
  writeFileSync(path, Buffer.concat(parts));
}

/** For rewriteJournal: gives the header these fields. */
export const withHeader = (fields) => (record) =>
  record.type === 'H' ? JSON.stringify({ ...JSON.parse(record.payload), ...fields }) : undefined;
