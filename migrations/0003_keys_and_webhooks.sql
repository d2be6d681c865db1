-- API keys, and the webhooks that are still to be delivered.

CREATE TABLE api_keys (
    id         uuid PRIMARY KEY,
    name       text NOT NULL,
    role       text NOT NULL CHECK (role IN ('matchmaker', 'admin')),
    hash       bytea NOT NULL UNIQUE CHECK (length(hash) = 32), -- SHA-256 of the key
    from_flag  boolean NOT NULL DEFAULT false, -- the next --admin-key or --matchmaker-key replaces it
    created_at timestamptz NOT NULL DEFAULT now(),
    revoked_at timestamptz -- the row stays, so that no flag can bring the key back
);

CREATE UNIQUE INDEX api_keys_by_name ON api_keys (name) WHERE revoked_at IS NULL;

-- The nodes that have a webhook URL. Webhooks are queued only while there is one.
CREATE TABLE webhook_senders (
    node_id uuid PRIMARY KEY,
    seen_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE webhooks (
    id              uuid PRIMARY KEY, -- the webhook-id header of every attempt
    type            text NOT NULL,
    data            json NOT NULL,
    created_at      timestamptz NOT NULL DEFAULT now(),
    attempts        integer NOT NULL DEFAULT 0,
    last_attempt_at timestamptz,
    last_error      text,
    -- The next attempt; during one, when its claim runs out. Null once delivered or given up.
    due_at          timestamptz DEFAULT now(),
    delivered_at    timestamptz,

    CHECK (due_at IS NULL OR delivered_at IS NULL)
);

CREATE INDEX webhooks_due ON webhooks (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX webhooks_failed ON webhooks (id) WHERE last_error IS NOT NULL AND delivered_at IS NULL;
CREATE INDEX webhooks_delivered ON webhooks (delivered_at) WHERE delivered_at IS NOT NULL;
