-- Format 3. `3-sqlite.sql` explains it.

-- A frozen replica of another format that wakes up finds its lease gone, and cannot take a new one.
DELETE FROM nodes;
ALTER TABLE nodes ADD COLUMN format BIGINT NOT NULL CONSTRAINT nodes_format CHECK (format = 3);

UPDATE games SET moves = '{"moves":' || moves || '}' WHERE moves LIKE '[%';

UPDATE laststick_format SET version = 3;
