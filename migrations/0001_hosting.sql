-- What nodes share to host matches: settings, content, leases, lobbies, seats and orders.

CREATE TABLE settings (
    name  text PRIMARY KEY,
    value text NOT NULL
);

CREATE TABLE content_bundles (
    hash       text PRIMARY KEY,
    bundle     text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE nodes (
    id            uuid PRIMARY KEY,
    name          text NOT NULL,
    version       text NOT NULL,
    rules_version integer NOT NULL,
    ws_url        text NOT NULL, -- "{host}" in it stands for the host that a request named
    max_matches   integer NOT NULL,
    -- ready, or why it takes no new matches
    state         text NOT NULL CHECK (state IN ('ready', 'overloaded', 'disk_full', 'draining')),
    sockets       integer NOT NULL DEFAULT 0,
    started_at    timestamptz NOT NULL DEFAULT now(),
    lease_until   timestamptz NOT NULL
);

CREATE TABLE lobbies (
    id            uuid PRIMARY KEY,
    status        text NOT NULL DEFAULT 'open' CHECK (status IN ('open', 'playing', 'closed')),
    mode          text NOT NULL,
    rules         jsonb NOT NULL DEFAULT '{}', -- the keys that replace the mode's
    content_hash  text NOT NULL REFERENCES content_bundles,
    teams         smallint NOT NULL CHECK (teams BETWEEN 2 AND 8),
    team_size     smallint NOT NULL CHECK (team_size > 0),
    metadata      jsonb NOT NULL DEFAULT '{}',
    seed          bigint,
    rated         boolean NOT NULL DEFAULT true,
    match_id      uuid, -- the running match; a closed lobby keeps it until its result is stored
    last_match_id uuid,
    match_count   integer NOT NULL DEFAULT 0, -- started so far
    next_world    integer NOT NULL DEFAULT 1,
    created_at    timestamptz NOT NULL DEFAULT now(),
    active_at     timestamptz NOT NULL DEFAULT now(), -- the last request or socket
    closed_at     timestamptz,
    invite        text UNIQUE, -- set for a guest lobby, and only for one

    node_id       uuid NOT NULL,
    epoch         integer NOT NULL DEFAULT 0, -- rises whenever a node loads the lobby; fences writes
    handed_over   boolean NOT NULL DEFAULT false, -- the last owner left with nothing unshipped
    patience_s    integer NOT NULL DEFAULT 0, -- how long a cut-off owner could still be playing
    version       bigint NOT NULL DEFAULT 1, -- rises with each change that the owner must read
    last_order    bigint NOT NULL DEFAULT 0, -- the number of the newest order

    CHECK (status <> 'playing' OR match_id IS NOT NULL),
    CHECK (status <> 'open' OR match_id IS NULL)
);

CREATE INDEX lobbies_live ON lobbies (node_id) WHERE status <> 'closed' OR match_id IS NOT NULL;
CREATE INDEX lobbies_running ON lobbies (node_id) WHERE match_id IS NOT NULL;
CREATE INDEX lobbies_listed ON lobbies (status, id);
CREATE INDEX lobbies_of_guests ON lobbies (mode) WHERE invite IS NOT NULL AND status <> 'closed';

CREATE TABLE seats (
    id          uuid PRIMARY KEY, -- fresh for each seating; tickets name it
    lobby_id    uuid NOT NULL REFERENCES lobbies ON DELETE CASCADE,
    player_id   text, -- null for a spectator, as is slot
    slot        smallint CHECK (slot BETWEEN 0 AND 63),
    name        text NOT NULL,
    team        smallint CHECK (team BETWEEN 1 AND 8),
    level       integer NOT NULL DEFAULT 1,
    rating      double precision,
    party       text,
    bot         boolean NOT NULL DEFAULT false,
    presence    text NOT NULL DEFAULT 'invited' CHECK (presence IN ('invited', 'connected', 'away')),
    participant smallint, -- in the running match
    kit         integer[], -- what the player keeps from the last match; only the game reads it
    created_at  timestamptz NOT NULL DEFAULT now(),

    UNIQUE (lobby_id, player_id),
    UNIQUE (lobby_id, slot),
    CHECK ((player_id IS NULL) = (slot IS NULL))
);

-- What the owner must apply to the running match, in order and once. They go with its result.
CREATE TABLE orders (
    lobby_id    uuid NOT NULL REFERENCES lobbies ON DELETE CASCADE,
    number      bigint NOT NULL,
    kind        text NOT NULL CHECK (kind IN ('seat', 'unseat', 'abort', 'travel', 'score')),
    slot        smallint, -- seat, unseat
    participant smallint, -- seat, unseat
    team        smallint, -- seat, score
    level       integer,  -- seat
    bot         boolean,  -- seat
    points      integer,  -- score: what to add, or null to clear
    reason      text,     -- abort: the admin's words; unseat: a left_reason
    map         text,     -- travel: the map object

    PRIMARY KEY (lobby_id, number)
);

-- Replies to POSTs that had an Idempotency-Key. They hold tickets and names, so each is encrypted
-- with a key that only a repeat of its request can derive.
CREATE TABLE stored_replies (
    scope      bytea PRIMARY KEY, -- a digest of the API key, method, path and Idempotency-Key
    sealed     bytea,             -- null only within the transaction that is making the reply
    created_at timestamptz NOT NULL DEFAULT now()
);

CREATE INDEX stored_replies_by_age ON stored_replies (created_at);

-- The journals of matches that are not archived yet. Each chunk starts where the last one ends.
CREATE TABLE journal_chunks (
    match_id uuid NOT NULL,
    start    bigint NOT NULL,
    bytes    bytea NOT NULL,

    PRIMARY KEY (match_id, start)
);

-- Finished matches whose replay and timeline are still to be made.
CREATE TABLE archive_jobs (
    match_id      uuid PRIMARY KEY,
    rules_version integer, -- that can re-simulate it; null if none can
    attempts      integer NOT NULL DEFAULT 0,
    due_at        timestamptz NOT NULL DEFAULT now()
);

CREATE FUNCTION rfc3339(moment timestamptz) RETURNS text LANGUAGE sql STABLE
RETURN to_char(moment AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"');

-- For counters that nodes and callers remember. A backup, or a standby that lagged, has forgotten the
-- newest numbers, so they follow the clock, and none is given out twice.
CREATE FUNCTION number_after(last bigint) RETURNS bigint LANGUAGE sql VOLATILE
RETURN greatest(last + 1, (extract(epoch FROM clock_timestamp()) * 1000000)::bigint);

-- The body is quoted, since a parsed one would bar later migrations from adding columns to lobbies.
CREATE FUNCTION open_seats(l lobbies) RETURNS bigint LANGUAGE sql STABLE AS $$
    SELECT CASE WHEN l.status = 'closed' THEN 0
           ELSE l.teams * l.team_size - (SELECT count(slot) FROM seats WHERE lobby_id = l.id) END
$$;

-- A lobby as the API and webhooks show it: SELECT lobby_json(l) FROM lobbies l.
CREATE FUNCTION lobby_json(l lobbies) RETURNS json LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN to_json(lobby) FROM (
        SELECT l.id, l.status, l.mode, l.rules, l.metadata, l.seed, l.rated,
               l.invite IS NOT NULL AS guest, l.match_id, l.last_match_id,
               rfc3339(l.created_at) AS created_at, rfc3339(l.closed_at) AS closed_at,
               open_seats(l) AS open_seats,
               ARRAY(SELECT to_json(t) FROM (
                   SELECT team AS id, array_agg(player_id ORDER BY slot) AS members
                   FROM seats WHERE lobby_id = l.id AND team IS NOT NULL
                   GROUP BY team ORDER BY team) t) AS teams,
               ARRAY(SELECT to_json(p) FROM (
                   SELECT player_id AS id, name, team, bot, presence, slot, level, rating, party
                   FROM seats WHERE lobby_id = l.id AND slot IS NOT NULL
                   ORDER BY slot) p) AS players,
               ARRAY(SELECT to_json(s) FROM (
                   SELECT id, name, presence
                   FROM seats WHERE lobby_id = l.id AND slot IS NULL
                   ORDER BY id) s) AS spectators
    ) lobby;
END $$;
