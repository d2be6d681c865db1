-- Matches, their results, and what each player has won.

CREATE TABLE matches (
    id            uuid PRIMARY KEY,
    lobby_id      uuid NOT NULL, -- no reference: a match outlives its lobby
    mode          text NOT NULL,
    metadata      jsonb NOT NULL DEFAULT '{}',
    seed          bigint NOT NULL,
    rotation      integer NOT NULL, -- how many matches the lobby had before this one
    rules_version integer NOT NULL,
    status        text NOT NULL DEFAULT 'running' CHECK (status IN ('running', 'finished')),
    outcome       text CHECK (outcome IN ('win', 'draw', 'forfeit', 'abandoned', 'cancelled', 'aborted')),
    winner        smallint CHECK (winner BETWEEN 1 AND 8),
    reason        text,
    rated         boolean NOT NULL, -- while it runs: whether a win, draw or forfeit would be
    started_at    timestamptz(3) NOT NULL DEFAULT now(),
    ended_at      timestamptz(3),
    stored        bigint, -- numbers results in the order of their commits; see number_result

    CHECK ((status = 'finished') = (outcome IS NOT NULL)),
    CHECK ((status = 'finished') = (ended_at IS NOT NULL)),
    CHECK ((winner IS NOT NULL) = coalesce(outcome IN ('win', 'forfeit'), false)),
    CHECK ((reason IS NOT NULL) = coalesce(outcome = 'aborted', false)),
    CHECK (NOT rated OR outcome IN ('win', 'draw', 'forfeit')),
    CHECK (ended_at >= started_at)
);

CREATE UNIQUE INDEX matches_by_stored ON matches (stored) WHERE stored IS NOT NULL;
CREATE SEQUENCE matches_stored OWNED BY matches.stored;

-- Whoever polls for results after number N must never see N + 2 while N + 1 is yet to commit. So
-- the number is drawn during COMMIT, under a lock that is released once the result is visible. No
-- client is waited for in between, so a frozen node cannot hold the others up.
CREATE FUNCTION number_result() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_advisory_xact_lock('matches_stored'::regclass::oid::bigint);
    UPDATE matches SET stored = setval('matches_stored', number_after(nextval('matches_stored')))
    WHERE id = NEW.id;
    RETURN NULL;
END $$;

CREATE CONSTRAINT TRIGGER number_result AFTER UPDATE OF status ON matches
    DEFERRABLE INITIALLY DEFERRED FOR EACH ROW
    WHEN (OLD.status = 'running' AND NEW.status = 'finished')
    EXECUTE FUNCTION number_result();

-- Teams and players that left are still in a match.
CREATE TABLE match_teams (
    match_id uuid NOT NULL REFERENCES matches ON DELETE CASCADE,
    team     smallint NOT NULL CHECK (team BETWEEN 1 AND 8),
    score    integer NOT NULL DEFAULT 0,

    PRIMARY KEY (match_id, team)
);

CREATE TABLE match_races (
    match_id   uuid NOT NULL REFERENCES matches ON DELETE CASCADE,
    race       smallint NOT NULL CHECK (race BETWEEN 0 AND 15),
    kind       text NOT NULL,
    map        text NOT NULL, -- where it ended, or is now
    ended_by   text CHECK (ended_by IN ('target', 'time', 'match_ended')),
    started_at timestamptz(3) NOT NULL, -- the match's, so that one index finds a map's history

    PRIMARY KEY (match_id, race)
);

CREATE TABLE match_race_teams (
    match_id uuid NOT NULL,
    race     smallint NOT NULL,
    team     smallint NOT NULL CHECK (team BETWEEN 1 AND 8),
    score    integer NOT NULL,

    PRIMARY KEY (match_id, race, team),
    FOREIGN KEY (match_id, race) REFERENCES match_races ON DELETE CASCADE
);

-- One row for each seating, so a player who left and was seated again has two.
CREATE TABLE match_players (
    match_id      uuid NOT NULL REFERENCES matches ON DELETE CASCADE,
    participant   smallint NOT NULL CHECK (participant BETWEEN 0 AND 511),
    player_id     text, -- null once the player is erased
    name          text,
    team          smallint CHECK (team BETWEEN 1 AND 8), -- the last; null if they never got in
    bot           boolean NOT NULL DEFAULT false,
    absent        boolean NOT NULL DEFAULT false, -- never connected, so not in totals or ratings
    left_reason   text CHECK (left_reason IN ('left', 'timeout', 'no_show', 'removed')),
    score         integer NOT NULL DEFAULT 0,
    captures      integer NOT NULL DEFAULT 0 CHECK (captures >= 0),
    pickups       integer NOT NULL DEFAULT 0 CHECK (pickups >= 0),
    steals        integer NOT NULL DEFAULT 0 CHECK (steals >= 0),
    passes        integer NOT NULL DEFAULT 0 CHECK (passes >= 0),
    drops         integer NOT NULL DEFAULT 0 CHECK (drops >= 0),
    knockouts     integer NOT NULL DEFAULT 0 CHECK (knockouts >= 0),
    deaths        integer NOT NULL DEFAULT 0 CHECK (deaths >= 0),
    damage        integer NOT NULL DEFAULT 0 CHECK (damage >= 0),
    rating_before double precision, -- both null unless this match rated the player
    rating_after  double precision,
    started_at    timestamptz(3) NOT NULL, -- the match's, so that one index finds a player's history

    PRIMARY KEY (match_id, participant),
    CHECK ((rating_before IS NULL) = (rating_after IS NULL))
);

-- A player's totals over the wins, draws and forfeits of one mode, rated or not, and the rating
-- from those that were. Bots and guests have no row.
CREATE TABLE player_records (
    player_id      text NOT NULL,
    mode           text NOT NULL,
    name           text NOT NULL, -- in their last match
    mu             double precision NOT NULL DEFAULT 25,
    sigma          double precision NOT NULL DEFAULT 25::double precision / 3 CHECK (sigma > 0),
    rating         double precision NOT NULL GENERATED ALWAYS AS (mu - 3 * sigma) STORED,
    rated_matches  integer NOT NULL DEFAULT 0,
    matches        integer NOT NULL DEFAULT 0,
    wins           integer NOT NULL DEFAULT 0,
    draws          integer NOT NULL DEFAULT 0,
    losses         integer NOT NULL GENERATED ALWAYS AS (matches - wins - draws) STORED,
    score          bigint NOT NULL DEFAULT 0,
    captures       bigint NOT NULL DEFAULT 0,
    pickups        bigint NOT NULL DEFAULT 0,
    steals         bigint NOT NULL DEFAULT 0,
    passes         bigint NOT NULL DEFAULT 0,
    drops          bigint NOT NULL DEFAULT 0,
    knockouts      bigint NOT NULL DEFAULT 0,
    deaths         bigint NOT NULL DEFAULT 0,
    damage         bigint NOT NULL DEFAULT 0,
    last_played_at timestamptz(3) NOT NULL DEFAULT now(),

    PRIMARY KEY (player_id, mode),
    CHECK (rated_matches <= matches AND wins + draws <= matches)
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

-- A match as the API and webhooks show it: SELECT match_json(m) FROM matches m.
CREATE FUNCTION match_json(m matches) RETURNS json LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN to_json(match) FROM (
        SELECT m.id, m.lobby_id, m.status, m.outcome, m.winner, m.reason, m.rated, m.mode,
               m.metadata, m.seed,
               rfc3339(m.started_at) AS started_at, rfc3339(m.ended_at) AS ended_at,
               ARRAY(SELECT to_json(t) FROM (
                   SELECT team AS id, score FROM match_teams
                   WHERE match_id = m.id ORDER BY team) t) AS teams,
               ARRAY(SELECT to_json(r) FROM (
                   SELECT kind, map, ended_by,
                          ARRAY(SELECT to_json(t) FROM (
                              SELECT team AS id, score FROM match_race_teams
                              WHERE match_id = m.id AND race = match_races.race
                              ORDER BY team) t) AS teams
                   FROM match_races WHERE match_id = m.id ORDER BY race) r) AS races,
               ARRAY(SELECT to_json(p) FROM (
                   SELECT player_id AS id, name, team, bot, left_reason, score, captures, pickups,
                          steals, passes, drops, knockouts, deaths, damage,
                          rating_before, rating_after
                   FROM match_players WHERE match_id = m.id ORDER BY participant) p) AS players
    ) match;
END $$;
