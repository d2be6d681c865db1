// Prints the URL of an empty database, which lasts as long as this process.
import { createDatabase } from '../../tests/e2e/support/postgres.mjs';

console.log(await createDatabase());
process.stdin.resume();
