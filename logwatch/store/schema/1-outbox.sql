-- Destinations are known by name alone. Their URLs are secrets, and never stored.

CREATE TABLE destinations (
    name TEXT PRIMARY KEY,
    failing_since INTEGER,
    error TEXT NOT NULL DEFAULT '',
    reported TEXT,  -- the severity with which the others were told of its failure
    dropped INTEGER NOT NULL DEFAULT 0  -- since its last delivery
) WITHOUT ROWID;

-- A row is deleted after its delivery, and its number is never used again.
CREATE TABLE outbox (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    destination TEXT NOT NULL,
    rank INTEGER NOT NULL,
    body BLOB NOT NULL
);
CREATE INDEX outbox_by_destination ON outbox (destination, rank);

-- Who has heard of which open problem, and so is owed its end.
CREATE TABLE told (
    destination TEXT NOT NULL,
    incident TEXT NOT NULL,
    agent TEXT NOT NULL,
    PRIMARY KEY (destination, incident, agent)
) WITHOUT ROWID;
