-- Format 1. `1-sqlite.sql` explains the tables that both databases have.

CREATE TABLE counters (name TEXT PRIMARY KEY, value BIGINT NOT NULL);
INSERT INTO counters (name, value) VALUES ('games', 0), ('nodes', 0);

CREATE TABLE secrets (name TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE nodes (id BIGINT PRIMARY KEY, counted BIGINT NOT NULL, renewed_ms BIGINT NOT NULL);

CREATE TABLE open_tables (code BIGINT PRIMARY KEY, node BIGINT, state TEXT, listing TEXT);

CREATE TABLE accounts (
    id BIGINT PRIMARY KEY,
    name TEXT NOT NULL,
    key_sha256 TEXT NOT NULL,
    lang TEXT NOT NULL,
    last_table BIGINT,
    created BIGINT NOT NULL,
    deleted BIGINT
);
CREATE INDEX accounts_deleted ON accounts (deleted) WHERE deleted IS NOT NULL;

CREATE TABLE account_names (folded TEXT PRIMARY KEY, account BIGINT NOT NULL);
CREATE INDEX account_names_account ON account_names (account);

CREATE TABLE ssh_keys (fingerprint TEXT PRIMARY KEY, account BIGINT NOT NULL);
CREATE INDEX ssh_keys_account ON ssh_keys (account);

CREATE TABLE games (
    id BIGINT PRIMARY KEY,
    ended BIGINT NOT NULL,
    game TEXT NOT NULL,
    rules TEXT NOT NULL,
    moves TEXT NOT NULL,
    reason TEXT NOT NULL,
    public BIGINT NOT NULL,
    kept BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX games_unkept ON games (ended) WHERE kept = 0;

CREATE TABLE seats (
    game BIGINT NOT NULL,
    seat BIGINT NOT NULL,
    player BIGINT,
    name TEXT,
    won BIGINT NOT NULL,
    PRIMARY KEY (game, seat)
);
CREATE INDEX seats_player ON seats (player, game) WHERE player IS NOT NULL;

CREATE TABLE totals (
    player BIGINT NOT NULL,
    game TEXT NOT NULL,
    played BIGINT NOT NULL,
    won BIGINT NOT NULL,
    last_played BIGINT NOT NULL,
    PRIMARY KEY (player, game)
);

CREATE TABLE ratings (
    account BIGINT NOT NULL,
    game TEXT NOT NULL,
    rating DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    pairs BIGINT NOT NULL,
    PRIMARY KEY (account, game)
);
CREATE INDEX ratings_top ON ratings (game, rating);

CREATE TABLE laststick_format (version BIGINT NOT NULL);
INSERT INTO laststick_format (version) VALUES (1);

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
