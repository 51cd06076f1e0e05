-- Format 3. `format_3.rs` rewrites the open tables.

-- The moves of every game are an object, whether it has one pile or several.
UPDATE games SET moves = '{"moves":' || moves || '}' WHERE moves LIKE '[%';

-- `confirmed` is 0 until the owner has shown that they got a key. `epoch` rises to end every session.
ALTER TABLE accounts ADD COLUMN confirmed INTEGER NOT NULL DEFAULT 1;
ALTER TABLE accounts ADD COLUMN epoch INTEGER NOT NULL DEFAULT 0;
CREATE INDEX accounts_key ON accounts (key_sha256);

-- Keys that work beside the account's own until one of them is confirmed, numbered as they were made.
CREATE TABLE pending_keys (key_sha256 TEXT PRIMARY KEY, account INTEGER NOT NULL, number INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX pending_keys_account ON pending_keys (account);
INSERT INTO pending_keys (key_sha256, account, number) SELECT key_sha256, account, 1 FROM next_keys;
DROP TABLE next_keys;

-- The final standings of a tournament, as JSON, once for each of its organiser's tokens.
CREATE TABLE tournaments (
    token_sha256 TEXT PRIMARY KEY,
    code INTEGER NOT NULL,
    organiser INTEGER NOT NULL,
    ended INTEGER NOT NULL,
    results TEXT NOT NULL
);
CREATE INDEX tournaments_code ON tournaments (code);
CREATE INDEX tournaments_ended ON tournaments (ended);

PRAGMA user_version = 3;
