// Tables, declared by their columns, and the links between a list's pages.

import type { ComponentChildren } from 'preact';
import type { List } from '../resources.js';
import { FIRST_PAGE, linkHere, readRoute } from '../route.js';

export interface Column<Row> {
  label: string;
  /** The class of its cells. `number` aligns them right, and `wide` hides them on a phone. */
  kind?: string;
  cell(row: Row, index: number): ComponentChildren;
}

interface TableProps<Row> {
  /** Its name, and its class. */
  name: string;
  columns: Column<Row>[];
  rows: Row[];
  keyOf?(row: Row): string;
  isMarked?(row: Row): boolean;
}

export function Table<Row>({ name, columns, rows, keyOf, isMarked }: TableProps<Row>) {
  return (
    <div class="scroller">
      <table class={name} aria-label={name}>
        <thead>
          <tr>
            {columns.map(({ label, kind }) => (
              <th key={label} class={kind} scope="col">
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={keyOf?.(row) ?? index} data-marked={isMarked?.(row)}>
              {columns.map(({ label, kind, cell }) => (
                <td key={label} class={kind}>
                  {cell(row, index)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** How many items the pages before this one had. */
export function skippedCount(): number {
  return Number(readRoute().query.skipped) || 0;
}

/** A cursor leads only onward, so the way back is remembered: each page's address, by the next's. */
const earlierPages = new Map<string, string>();

export function Pager({ list }: { list: List<unknown> }) {
  const isFirst = !readRoute().query.cursor;
  if (isFirst && !list.next_cursor) return null;
  const skipped = skippedCount();
  const shown = skipped + list.items.length;
  const here = linkHere({});
  const next = list.next_cursor && linkHere({ cursor: list.next_cursor, skipped: shown });
  if (next) earlierPages.set(next, here);
  const steps = { First: !isFirst && linkHere(FIRST_PAGE), Previous: earlierPages.get(here) };
  return (
    <nav class="pager" aria-label="Pages">
      <span>{shown > skipped && `${skipped + 1}–${shown}`}</span>
      {Object.entries({ ...steps, Next: next }).map(([label, address]) => (
        <a key={label} class="button" href={address || undefined} onClick={leavePage}>
          {label}
        </a>
      ))}
    </nav>
  );
}

/** The link is about to vanish with its page, and the focus would be lost. */
function leavePage(event: Event): void {
  if ((event.currentTarget as Element).hasAttribute('href')) document.querySelector('h1')?.focus();
}
