// Webhooks that the receiver has not taken. One leaves the list when it is delivered.

import { post } from '../api.js';
import { Badge, Page, Values } from '../parts/page.js';
import { Sign } from '../parts/signs.js';
import { Await, Empty, ErrorNotice } from '../parts/states.js';
import { Pager } from '../parts/table.js';
import { Time } from '../parts/time.js';
import { useAction, useGet } from '../requests.js';
import type { List, Webhook } from '../resources.js';
import { link, path, type Route } from '../route.js';

const REFRESH_MS = 2000;
const PAGE_WEBHOOKS = 25;

function retry({ id }: Webhook): Promise<Webhook> {
  return post(path`/v1/webhooks/${id}/retry`);
}

function Particulars({ webhook }: { webhook: Webhook }) {
  const { id, type, data, last_attempt_at: last, next_attempt_at: next } = webhook;
  const matchId = type.startsWith('match.') ? data.id : data.match_id;
  const facts = {
    Id: <span class="id">{id}</span>,
    'Last attempt': last ? <Time at={last} /> : 'None',
    'Next attempt': next ? <Time at={next} /> : 'None',
    ...(matchId && { Match: <a href={link('matches', matchId)}>{matchId}</a> }),
  };
  return (
    <div class="columns">
      <Values kind="facts" values={facts} />
      <pre tabIndex={0}>{JSON.stringify(data, null, 2)}</pre>
    </div>
  );
}

function Row({ webhook }: { webhook: Webhook }) {
  const action = useAction<Webhook>();
  const { type, status, attempts, last_error, created_at } = webhook;
  // Until the attempt is counted, the error shown is the old one.
  const isSending = action.isBusy || action.result?.attempts === attempts;
  return (
    <li>
      <details>
        <summary>
          <span>
            <b>{type}</b>
            <small class="below">
              <Time at={created_at} />
            </small>
          </span>
          <span class="cause">
            {last_error}
            <small class="below">{attempts === 1 ? '1 attempt' : `${attempts} attempts`}</small>
          </span>
          <Badge tone={status === 'failed' ? 'bad' : 'wary'}>
            {status === 'failed' ? 'Given up' : 'Retrying'}
          </Badge>
        </summary>
        <Particulars webhook={webhook} />
      </details>
      <button class="button" aria-busy={isSending} onClick={() => action.run(() => retry(webhook))}>
        <Sign name="reload" />
        Retry
      </button>
      <ErrorNotice error={action.error} />
    </li>
  );
}

export function WebhooksView({ query: { cursor } }: Pick<Route, 'query'>) {
  const page = { limit: PAGE_WEBHOOKS, cursor };
  const failed = useGet<List<Webhook>>('/v1/webhooks/failed', page, () => REFRESH_MS);
  const items = failed.data?.items ?? [];
  const action = useAction();
  const retryAll = async () => {
    for (const webhook of items) await retry(webhook);
    failed.reload();
  };
  const actions = items.length > 1 && (
    <button class="button" aria-busy={action.isBusy} onClick={() => action.run(retryAll)}>
      <Sign name="reload" />
      Retry these {items.length}
    </button>
  );
  const subtitle =
    'Those that the receiver has not taken. Each leaves the list once it is delivered.';
  return (
    <Page title="Failed webhooks" subtitle={subtitle} actions={actions}>
      <ErrorNotice error={action.error} />
      <div class="card">
        <Await loaded={failed}>
          {(list) => (
            <>
              {items.length === 0 && <Empty icon="check" heading="No webhook is failing" />}
              <ul class="webhooks">
                {items.map((webhook) => (
                  <Row key={webhook.id} webhook={webhook} />
                ))}
              </ul>
              <Pager list={list} />
            </>
          )}
        </Await>
      </div>
    </Page>
  );
}
