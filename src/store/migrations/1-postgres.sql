-- What format 1 adds on PostgreSQL, where several servers share the store.

CREATE TABLE laststick_format (version BIGINT NOT NULL);
INSERT INTO laststick_format VALUES (0);

-- A table with no node waits to be adopted. A row with no state is a code kept in reserve.
ALTER TABLE open_tables ADD FOREIGN KEY (node) REFERENCES nodes ON DELETE SET NULL;
CREATE INDEX open_tables_node ON open_tables (node);
CREATE INDEX open_tables_listed ON open_tables (code) WHERE listing IS NOT NULL;

-- The names that connected guests have chosen.
CREATE TABLE held_names (
    node BIGINT NOT NULL REFERENCES nodes ON DELETE CASCADE,
    hold BIGINT NOT NULL,
    folded TEXT NOT NULL,
    player BIGINT NOT NULL,
    PRIMARY KEY (node, hold, folded)
);
CREATE INDEX held_names_folded ON held_names (folded);

-- For each game, the table that waits for a stranger, and the one that was last handed out.
-- Unlogged, so that matching does not wait for the disk.
CREATE UNLOGGED TABLE match_queue (game TEXT PRIMARY KEY, waiting BIGINT, taken BIGINT);
