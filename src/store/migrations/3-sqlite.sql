-- Format 3. `format_3.rs` rewrites the open tables.

-- The moves of every game are an object, whether it has one pile or several.
UPDATE games SET moves = '{"moves":' || moves || '}' WHERE moves LIKE '[%';

PRAGMA user_version = 3;
