-- Finds players by the start of their name, whatever its case.

CREATE INDEX player_records_by_name ON player_records (lower(name) COLLATE "C", player_id);
