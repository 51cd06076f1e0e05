-- Format 1. Times are seconds since 1970, and flags are 0 or 1.

CREATE TABLE counters (name TEXT PRIMARY KEY, value INTEGER NOT NULL);
INSERT INTO counters (name, value) VALUES ('games', 0), ('nodes', 0);

CREATE TABLE secrets (name TEXT PRIMARY KEY, value TEXT NOT NULL);

-- A running server. `counted` is how many of its results are stored, so that none is stored twice.
CREATE TABLE nodes (id INTEGER PRIMARY KEY, counted INTEGER NOT NULL, renewed_ms INTEGER NOT NULL);

CREATE TABLE open_tables (code INTEGER PRIMARY KEY, node INTEGER, state TEXT, listing TEXT);

CREATE TABLE accounts (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    key_sha256 TEXT NOT NULL,
    lang TEXT NOT NULL,
    last_table INTEGER,
    created INTEGER NOT NULL,
    deleted INTEGER
);
CREATE INDEX accounts_deleted ON accounts (deleted) WHERE deleted IS NOT NULL;

-- A name with case and look-alike letters folded away. A name has one or two such forms.
CREATE TABLE account_names (folded TEXT PRIMARY KEY, account INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX account_names_account ON account_names (account);

CREATE TABLE ssh_keys (fingerprint TEXT PRIMARY KEY, account INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX ssh_keys_account ON ssh_keys (account);

-- `kept` is set once a game has outlived the guests' time and been found to have an account in it.
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    ended INTEGER NOT NULL,
    game TEXT NOT NULL,
    rules TEXT NOT NULL,
    moves TEXT NOT NULL,
    reason TEXT NOT NULL,
    public INTEGER NOT NULL,
    kept INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX games_unkept ON games (ended) WHERE kept = 0;

-- A bot has no player. A deleted account has neither player nor name.
CREATE TABLE seats (
    game INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    player INTEGER,
    name TEXT,
    won INTEGER NOT NULL,
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;
CREATE INDEX seats_player ON seats (player, game) WHERE player IS NOT NULL;

CREATE TABLE totals (
    player INTEGER NOT NULL,
    game TEXT NOT NULL,
    played INTEGER NOT NULL,
    won INTEGER NOT NULL,
    last_played INTEGER NOT NULL,
    PRIMARY KEY (player, game)
) WITHOUT ROWID;

CREATE TABLE ratings (
    account INTEGER NOT NULL,
    game TEXT NOT NULL,
    rating REAL NOT NULL,
    deviation REAL NOT NULL,
    volatility REAL NOT NULL,
    pairs INTEGER NOT NULL,
    PRIMARY KEY (account, game)
) WITHOUT ROWID;
CREATE INDEX ratings_top ON ratings (game, rating);

PRAGMA application_id = 0x6c73746b;
PRAGMA user_version = 1;
