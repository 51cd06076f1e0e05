-- Format 2.

-- `target` is a network if `is_address`, and otherwise a name, with the player who had it.
CREATE TABLE bans (
    target TEXT NOT NULL,
    is_address INTEGER NOT NULL,
    player INTEGER,
    reason TEXT NOT NULL,
    until INTEGER NOT NULL,
    PRIMARY KEY (target, is_address)
);
CREATE INDEX bans_player ON bans (player);

-- What every running server must do, as JSON, and each one's answer.
CREATE TABLE orders (id INTEGER PRIMARY KEY, issued INTEGER NOT NULL, body TEXT NOT NULL);
CREATE TABLE answers (id INTEGER NOT NULL, node_id INTEGER NOT NULL, body TEXT NOT NULL, PRIMARY KEY (id, node_id));
INSERT INTO counters (name, value) VALUES ('orders', 0);

-- A new key that works beside the old one until it has replaced it.
CREATE TABLE next_keys (account INTEGER PRIMARY KEY, key_sha256 TEXT NOT NULL);

-- An account that the operator has renamed still logs in with the line that it was given.
CREATE TABLE former_names (folded TEXT NOT NULL, account INTEGER NOT NULL, PRIMARY KEY (folded, account));

-- Where an account is in the courses and the daily puzzle, as JSON.
CREATE TABLE progress (account INTEGER PRIMARY KEY, body TEXT NOT NULL);

ALTER TABLE ratings ADD COLUMN rated INTEGER;
UPDATE ratings SET rated = (SELECT last_played FROM totals WHERE player = account AND totals.game = ratings.game);
CREATE INDEX ratings_settled ON ratings (game, rating) WHERE deviation <= 110;
CREATE INDEX ratings_proven ON ratings (game, (rating - 2 * deviation));

PRAGMA user_version = 2;
