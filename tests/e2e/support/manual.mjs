// The pages under docs/, for tests that hold them to their word.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './machine.mjs';

/** The text under a heading, up to the next heading of its level or above. */
export function section(page, heading) {
  const text = readFileSync(join(ROOT, 'docs', page), 'utf8');
  const found = new RegExp(`^(#+) ${heading}\n([^]*)`, 'm').exec(text);
  assert.ok(found, `${page} has no heading "${heading}"`);
  return found[2].split(new RegExp(`^#{1,${found[1].length}} `, 'm'))[0];
}

/** The section's first block of code in that language. */
export function example(page, heading, language) {
  return new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``).exec(section(page, heading))[1];
}
