// What stands in place of data: while it loads, when there is none, and when it cannot be had.

import type { ComponentChildren } from 'preact';
import { Refusal } from '../api.js';
import type { Loaded } from '../requests.js';
import { Sign, type SignName } from './signs.js';

/** The server's details start in lower case and have no full stop. */
export function sentence({ message }: Error): string {
  return message.replace(/^./u, (first) => first.toUpperCase()).replace(/\.?$/, '.');
}

export function Loading({ text = 'Loading' }: { text?: string }) {
  return (
    <div class="state loading" role="status">
      <span class="spinner" />
      <p>{text}</p>
    </div>
  );
}

export function Empty(props: { icon: SignName; heading: string; children?: ComponentChildren }) {
  return (
    <div class="state">
      <Sign name={props.icon} />
      <h3>{props.heading}</h3>
      {props.children && <p>{props.children}</p>}
    </div>
  );
}

export function Failure({ error, retry }: { error: Error; retry(): void }) {
  const isMissing = error instanceof Refusal && error.status === 404;
  return (
    <div class="state" role="alert" data-failed={!isMissing}>
      <Sign name={isMissing ? 'search' : 'warning'} />
      <h3>{isMissing ? 'Not found' : 'This could not be loaded'}</h3>
      <p>{sentence(error)}</p>
      <button class="button" onClick={retry}>
        Try again
      </button>
    </div>
  );
}

/** A line about something that was just done, with a list of particulars if there are any. */
export function Notice(props: { tone: 'good' | 'bad'; text: string; lines?: string[] }) {
  const { tone, text, lines = [] } = props;
  return (
    <div class="notice" data-tone={tone} role={tone === 'bad' ? 'alert' : 'status'}>
      <Sign name={tone === 'bad' ? 'warning' : 'check'} />
      <div>
        {text}
        {lines.length > 0 && (
          <ul>
            {lines.map((line) => (
              <li key={line}>{line}</li>
            ))}
          </ul>
        )}
      </div>
    </div>
  );
}

export function ErrorNotice({ error }: { error: Error | undefined }) {
  if (!error) return null;
  const problems = error instanceof Refusal ? error.problems : [];
  // The detail ends with the first problem, which need not be said twice.
  const text = sentence(new Error(error.message.replace(`: ${problems[0]}`, '')));
  return <Notice tone="bad" text={text} lines={problems} />;
}

/** Shows `children` once there is data. */
export function Await<Data>(props: {
  loaded: Loaded<Data>;
  children(data: Data): ComponentChildren;
}) {
  const { data, error, reload } = props.loaded;
  if (data === undefined) return error ? <Failure error={error} retry={reload} /> : <Loading />;
  return (
    <>
      {error && <Notice tone="bad" text={`${sentence(error)} This may be out of date.`} />}
      {props.children(data)}
    </>
  );
}
