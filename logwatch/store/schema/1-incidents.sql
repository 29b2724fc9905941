-- Bodies are MessagePack. `agents` is a JSON object from each title in the body to its agent's id.

CREATE TABLE agent_states (agent INTEGER PRIMARY KEY, body BLOB NOT NULL);

-- Ids are short enough to type, so one may come up again years later.
CREATE TABLE incidents (
    id TEXT NOT NULL,
    opened_at INTEGER NOT NULL,
    ended_at INTEGER,
    agents TEXT NOT NULL,
    body BLOB NOT NULL,
    PRIMARY KEY (id, opened_at)
);
CREATE INDEX incidents_by_end ON incidents (ended_at);

-- The daemon remembers how far it has routed, so a number is never used twice.
CREATE TABLE alerts (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    at INTEGER NOT NULL,
    incident TEXT NOT NULL,
    event TEXT NOT NULL,
    body BLOB
);

CREATE TABLE mutes (id TEXT PRIMARY KEY, until INTEGER NOT NULL, body BLOB NOT NULL);
