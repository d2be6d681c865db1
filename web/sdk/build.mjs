// Fills dist/ for `npm pack`: the bundle, its declarations and the movement step.

import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { bundleSdk, compileMotion, root, run } from '../steps.mjs';

const dist = join(root, 'web/sdk/dist');
rmSync(dist, { recursive: true, force: true });
mkdirSync(dist);

await bundleSdk(dist);
compileMotion(join(dist, 'motion.wasm'));
run(process.execPath, ['node_modules/typescript/bin/tsc', '--project', 'web/sdk']);
