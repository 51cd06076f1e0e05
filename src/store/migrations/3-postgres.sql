-- Format 3. `3-sqlite.sql` explains it.

-- A frozen replica of another format that wakes up finds its lease gone, and cannot take a new one.
DELETE FROM nodes;
ALTER TABLE nodes ADD COLUMN format BIGINT NOT NULL CONSTRAINT nodes_format CHECK (format = 3);

UPDATE games SET moves = '{"moves":' || moves || '}' WHERE moves LIKE '[%';

ALTER TABLE accounts ADD COLUMN confirmed BIGINT NOT NULL DEFAULT 1;
ALTER TABLE accounts ADD COLUMN epoch BIGINT NOT NULL DEFAULT 0;
CREATE INDEX accounts_key ON accounts (key_sha256);

CREATE TABLE pending_keys (key_sha256 TEXT PRIMARY KEY, account BIGINT NOT NULL, number BIGINT NOT NULL);
CREATE INDEX pending_keys_account ON pending_keys (account);
INSERT INTO pending_keys (key_sha256, account, number) SELECT key_sha256, account, 1 FROM next_keys;
DROP TABLE next_keys;

CREATE TABLE tournaments (
    token_sha256 TEXT PRIMARY KEY,
    code BIGINT NOT NULL,
    organiser BIGINT NOT NULL,
    ended BIGINT NOT NULL,
    results TEXT NOT NULL
);
CREATE INDEX tournaments_code ON tournaments (code);
CREATE INDEX tournaments_ended ON tournaments (ended);

UPDATE laststick_format SET version = 3;
