// Turns trials into the tables of docs/performance.md. Ratios are taken within each round.

function median(values) {
  const sorted = [...values].sort((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** The median, with the least and the greatest in brackets. */
function spread(values, digits, unit = '') {
  const [middle, least, greatest] = [median(values), Math.min(...values), Math.max(...values)].map(
    (value) => value.toFixed(digits),
  );
  return `${middle}${unit} (${least} to ${greatest})`;
}

const cpu = (trial) => trial.cpuUs;
const busy = (trial) => trial.cpuPercent;
const memory = (trial) => trial.memoryBytes;
const bytes = (trial) => trial.report.players.bytes_per_state;
const latency = (trial) => trial.report.latency_ms.p99;

const ratios = (ours, theirs, read) => ours.map((trial, i) => read(trial) / read(theirs[i]));
const differences = (ours, theirs, read) => ours.map((trial, i) => read(trial) - read(theirs[i]));

export function headline({ flagrun100, floor100, flagrun30, colyseus30 }) {
  const figure = (ours, theirs) => median(ratios(ours, theirs, cpu)).toFixed(3);
  const [floor, colyseus] = [figure(flagrun100, floor100), figure(flagrun30, colyseus30)];
  return `{"cpu_vs_floor": ${floor}, "cpu_vs_colyseus": ${colyseus}}`;
}

/** Columns are padded as Prettier would. */
function table(rows) {
  const widths = rows[0].map((_, column) => Math.max(3, ...rows.map((row) => row[column].length)));
  const line = (row) =>
    `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |\n`;
  return [rows[0], widths.map((width) => '-'.repeat(width)), ...rows.slice(1)].map(line).join('');
}

function atMost(measure, values, bound, unit, digits = 2) {
  const met = median(values) <= bound ? 'yes' : 'no';
  return [measure, spread(values, digits, unit), `at most ${bound}${unit}`, met];
}

function capacityRow({ flagrun, colyseus }) {
  const [ours, theirs] = [flagrun.held?.matches ?? 0, colyseus.held?.matches ?? 0];
  const more = flagrun.failed?.report?.generator.was_the_limit ? ' or more' : '';
  return [
    'Matches held on one core, against Colyseus',
    `${theirs > 0 ? (ours / theirs).toFixed(1) : '?'} × (${ours}${more} against ${theirs})`,
    'at least 4 ×',
    ours >= 4 * theirs && theirs > 0 ? 'yes' : 'no',
  ];
}

function targetsTable(results, limits) {
  const { flagrun10, flagrun30, flagrun100, colyseus30, floor100, json100, jsonFloor100 } = results;
  const addedKb = differences(flagrun100, flagrun10, memory).map((added) => added / 90 / 1000);
  const ratio = (measure, ours, theirs, read, bound) =>
    atMost(measure, ratios(ours, theirs, read), bound, ' ×');
  return table([
    ['Measure', 'Result', 'Target', 'Met'],
    ratio('CPU for a state, 30 matches, against Colyseus', flagrun30, colyseus30, cpu, 0.35),
    ratio('CPU for a state, 100 matches, against the floor', flagrun100, floor100, cpu, 1.5),
    ratio('The same with JSON', json100, jsonFloor100, cpu, 2),
    capacityRow(limits),
    ratio('Bytes to each player, against Colyseus', flagrun30, colyseus30, bytes, 0.5),
    atMost('Memory for each added match', addedKb, 256, ' KB', 0),
    atMost(
      'p99 latency above the floor, 100 matches',
      differences(flagrun100, floor100, latency),
      2,
      ' ms',
      1,
    ),
    ratio('CPU with 10,000 idle sockets beside 30 matches', results.idle, flagrun30, busy, 1.25),
    ratio('CPU for 100 matches, against 10', flagrun100, flagrun10, busy, 10),
    ratio('Memory for 100 matches, against 10', flagrun100, flagrun10, memory, 10),
  ]);
}

const LABELS = {
  flagrun10: 'Flagrun, 10 matches',
  flagrun30: 'Flagrun, 30 matches',
  colyseus30: 'Colyseus, 30 matches',
  floor30: 'Floor, 30 matches',
  flagrun100: 'Flagrun, 100 matches',
  floor100: 'Floor, 100 matches',
  json100: 'Flagrun with JSON, 100 matches',
  jsonFloor100: 'Floor with JSON sizes, 100 matches',
  idle: 'Flagrun, 30 matches, 10,000 idle',
  crowded: 'Flagrun, 64 players, 256 spectators',
};

const COLUMNS = [
  ['Core %', busy, 1],
  ['PostgreSQL µs', (trial) => trial.databaseUs, 2],
  ['Hz', (trial) => trial.report.players.delivered_hz, 1],
  ['p50 ms', (trial) => trial.report.latency_ms.p50, 1],
  ['p99 ms', latency, 1],
  ['p99 gap ms', (trial) => trial.report.gap_ms.p99, 1],
  ['Bytes', bytes, 0],
  ['MB', (trial) => trial.memoryBytes / 1e6, 0],
];

function trialsTable(results) {
  const rows = Object.entries(LABELS).map(([name, label]) => [
    label,
    spread(results[name].map(cpu), 1),
    ...COLUMNS.map(([, read, digits]) => median(results[name].map(read)).toFixed(digits)),
  ]);
  return table([['Trial', 'CPU µs', ...COLUMNS.map(([title]) => title)], ...rows]);
}

function creationTable({ idle, flagrun100 }) {
  const rate = (trials) =>
    spread(
      trials.map((trial) => trial.report.lobbies_per_s),
      0,
    );
  return table([
    ['Created over REST, 16 calls at a time', 'A second'],
    ['Lobbies with 10 seats', rate(idle)],
    ['The same, each with its match started', rate(flagrun100)],
  ]);
}

function describeSearch({ flagrun, colyseus }) {
  const bound = ({ failed }) => (failed ? `${failed.matches} matches` : 'none that was tried');
  return `The least that Flagrun did not hold was ${bound(flagrun)}; for Colyseus, ${bound(colyseus)}.\n`;
}

export function writeTables(results, limits) {
  const targets = [targetsTable(results, limits), describeSearch(limits)];
  return [...targets, trialsTable(results), creationTable(results)].join('\n');
}
