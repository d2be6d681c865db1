-- Matches and their results.

CREATE TABLE matches (
    id            uuid PRIMARY KEY,
    lobby_id      uuid NOT NULL,
    seed          bigint NOT NULL,
    rotation      integer NOT NULL, -- how many matches the lobby had before this one
    rules_version integer NOT NULL
);

CREATE TABLE match_players (
    match_id    uuid NOT NULL REFERENCES matches ON DELETE CASCADE,
    participant smallint NOT NULL,
    player_id   text,
    name        text,

    PRIMARY KEY (match_id, participant)
);

CREATE TABLE match_events (
    match_id uuid NOT NULL REFERENCES matches ON DELETE CASCADE,
    n        integer NOT NULL,
    tick     integer NOT NULL,
    kind     text NOT NULL,
    data     jsonb NOT NULL, -- the event's other fields

    PRIMARY KEY (match_id, n)
);

CREATE TABLE match_journals (
    match_id   uuid PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    bytes      bytea NOT NULL, -- compressed with zstd
    created_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE match_replays (
    match_id   uuid PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    bytes      bytea NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);
