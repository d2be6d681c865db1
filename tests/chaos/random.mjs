// Choices that follow from a seed.
import { createHash } from 'node:crypto';

export class Random {
  #drawn = 0;

  constructor(seed) {
    this.seed = seed;
  }

  /** From `low` to `high`, both included. */
  between(low, high) {
    const digest = createHash('sha256').update(`${this.seed} ${this.#drawn++}`).digest();
    return low + (digest.readUInt32LE() % (high - low + 1));
  }

  pick(items) {
    return items[this.between(0, items.length - 1)];
  }

  /** Deals the items for ever, in a new order each round, so that none is left out by chance. */
  *deal(items) {
    for (const left = []; ;) {
      if (left.length === 0) left.push(...items);
      yield left.splice(this.between(0, left.length - 1), 1)[0];
    }
  }
}
