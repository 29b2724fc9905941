-- Times are milliseconds since the epoch.

CREATE TABLE meta (name TEXT PRIMARY KEY, value) WITHOUT ROWID;

CREATE TABLE agents (
    id INTEGER PRIMARY KEY,
    root TEXT NOT NULL,
    name TEXT NOT NULL,
    title TEXT NOT NULL,
    source TEXT NOT NULL,  -- the configured path that it was last found under
    UNIQUE (root, name)
);

-- A file, a database, or one session in a database.
CREATE TABLE transcripts (
    id INTEGER PRIMARY KEY,
    agent INTEGER NOT NULL,
    path TEXT NOT NULL,
    part TEXT NOT NULL,  -- the session in a database, else ''
    inode INTEGER,
    stamp INTEGER,  -- of the content that was read to its end
    gone INTEGER NOT NULL DEFAULT 0,
    cursor BLOB,
    due INTEGER,  -- when its open turn becomes idle
    skipped INTEGER NOT NULL DEFAULT 0,  -- entries that could not be read
    first_skipped TEXT,
    understood INTEGER  -- 0 if it has entries, but none of a known kind
);
CREATE INDEX transcripts_parts ON transcripts (path) WHERE part > '';
CREATE INDEX transcripts_due ON transcripts (due) WHERE due IS NOT NULL;
CREATE INDEX transcripts_flawed ON transcripts (id) WHERE skipped OR NOT understood;

-- Streams and sessions have a hash as their id, so that readers in other processes can name them.
CREATE TABLE streams (
    id INTEGER PRIMARY KEY,
    agent INTEGER NOT NULL,
    kind TEXT NOT NULL,
    tool TEXT NOT NULL,
    integration TEXT NOT NULL,
    provider TEXT NOT NULL,
    model TEXT NOT NULL,
    last_at INTEGER NOT NULL
);
CREATE INDEX streams_by_tool ON streams (agent, tool);

CREATE TABLE sessions (id INTEGER PRIMARY KEY, name TEXT NOT NULL);

-- The primary key drops copies of a call and orders calls by time, so no index is needed.
CREATE TABLE calls (
    at INTEGER NOT NULL,
    key INTEGER NOT NULL,
    stream INTEGER NOT NULL,
    flagged INTEGER NOT NULL,
    failed INTEGER NOT NULL,
    serial INTEGER NOT NULL,  -- the pass that first read it
    session INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    transcript INTEGER NOT NULL,
    line INTEGER NOT NULL,
    took INTEGER,
    host TEXT,
    call_id TEXT NOT NULL,
    PRIMARY KEY (at, key)
) WITHOUT ROWID;

-- All text here is a redacted excerpt.
CREATE TABLE failures (
    at INTEGER NOT NULL,
    key INTEGER NOT NULL,
    reason TEXT NOT NULL,
    status INTEGER,
    signature INTEGER NOT NULL,
    acted INTEGER NOT NULL,
    outcome TEXT,
    closed_at INTEGER,
    weight INTEGER NOT NULL,  -- how much of the turn the outcome rests on
    serial INTEGER,  -- the pass that read the end of the turn
    repeated INTEGER NOT NULL DEFAULT 0,
    rule TEXT NOT NULL,
    outcome_rule TEXT,
    message TEXT NOT NULL,
    request TEXT NOT NULL,
    arguments TEXT NOT NULL,
    result TEXT,  -- NULL where the message is all of it
    reply TEXT NOT NULL,
    UNIQUE (at, key)
);
CREATE INDEX failures_open ON failures (at) WHERE outcome IS NULL;
CREATE INDEX failures_unanswered ON failures (at) WHERE rule = 'no-result';

-- A call without a believable time keeps the date that its file had when it was first read.
CREATE TABLE undated (key INTEGER PRIMARY KEY, at INTEGER NOT NULL);
