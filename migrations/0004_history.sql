-- Indexes that give each page of the history and the leaderboard without reading the rows before it.

CREATE INDEX matches_by_start ON matches (started_at, id);
CREATE INDEX matches_by_lobby ON matches (lobby_id, started_at, id);
CREATE INDEX matches_by_mode ON matches (mode, started_at, id);
CREATE INDEX matches_by_outcome ON matches (outcome, started_at, id) WHERE outcome IS NOT NULL;
CREATE INDEX matches_by_mode_and_outcome ON matches (mode, outcome, started_at, id)
    WHERE outcome IS NOT NULL;
CREATE INDEX matches_running ON matches (started_at, id) WHERE status = 'running';
CREATE INDEX match_players_by_player ON match_players (player_id, started_at, match_id)
    WHERE player_id IS NOT NULL;

-- A race has copies of its match's mode and outcome. Without them, a search for a map in a mode that
-- never plays it would read every race on that map.
ALTER TABLE match_races ADD COLUMN mode text, ADD COLUMN outcome text;

CREATE FUNCTION copy_from_match() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    SELECT mode, outcome INTO NEW.mode, NEW.outcome FROM matches WHERE id = NEW.match_id;
    RETURN NEW;
END $$;

CREATE FUNCTION copy_to_races() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE match_races SET outcome = NEW.outcome WHERE match_id = NEW.id;
    RETURN NULL;
END $$;

CREATE TRIGGER copy_from_match BEFORE INSERT ON match_races
    FOR EACH ROW EXECUTE FUNCTION copy_from_match();
CREATE TRIGGER copy_to_races AFTER UPDATE OF outcome ON matches
    FOR EACH ROW EXECUTE FUNCTION copy_to_races();

CREATE INDEX match_races_by_map ON match_races (map, started_at, match_id);
CREATE INDEX match_races_by_mode ON match_races (map, mode, started_at, match_id);
CREATE INDEX match_races_by_mode_and_outcome
    ON match_races (map, outcome, mode, started_at, match_id) WHERE outcome IS NOT NULL;
CREATE INDEX match_races_by_outcome ON match_races (map, outcome, started_at, match_id)
    WHERE outcome IS NOT NULL;

-- Orders equal ratings, so that a leaderboard's cursor need not hold a player's id.
ALTER TABLE player_records ADD COLUMN tiebreak uuid NOT NULL DEFAULT gen_random_uuid();
CREATE INDEX player_records_ranked ON player_records (mode, rating, tiebreak)
    WHERE rated_matches > 0;

-- For erasure and retention.
CREATE INDEX seats_by_player ON seats (player_id) WHERE player_id IS NOT NULL;
CREATE INDEX lobbies_by_closing ON lobbies (closed_at) WHERE status = 'closed';
