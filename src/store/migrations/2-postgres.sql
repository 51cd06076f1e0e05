-- Format 2. `2-sqlite.sql` explains it.

CREATE TABLE bans (
    target TEXT NOT NULL,
    is_address BIGINT NOT NULL,
    player BIGINT,
    reason TEXT NOT NULL,
    until BIGINT NOT NULL,
    PRIMARY KEY (target, is_address)
);
CREATE INDEX bans_player ON bans (player);

CREATE TABLE orders (id BIGINT PRIMARY KEY, issued BIGINT NOT NULL, body TEXT NOT NULL);
CREATE TABLE answers (id BIGINT NOT NULL, node_id BIGINT NOT NULL, body TEXT NOT NULL, PRIMARY KEY (id, node_id));
INSERT INTO counters (name, value) VALUES ('orders', 0);

CREATE TABLE next_keys (account BIGINT PRIMARY KEY, key_sha256 TEXT NOT NULL);

CREATE TABLE former_names (folded TEXT NOT NULL, account BIGINT NOT NULL, PRIMARY KEY (folded, account));

CREATE TABLE progress (account BIGINT PRIMARY KEY, body TEXT NOT NULL);

ALTER TABLE ratings ADD COLUMN rated BIGINT;
UPDATE ratings SET rated = (SELECT last_played FROM totals WHERE player = account AND totals.game = ratings.game);
CREATE INDEX ratings_settled ON ratings (game, rating) WHERE deviation <= 110;
CREATE INDEX ratings_proven ON ratings (game, (rating - 2 * deviation));

UPDATE laststick_format SET version = 2;
