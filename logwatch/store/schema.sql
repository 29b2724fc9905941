-- Times and durations are seconds. Bodies are MessagePack. The columns of `origins`, `calls`,
-- `verdicts` and `events` are the fields of the structs in model.py, which explains them.

CREATE TABLE meta (name TEXT PRIMARY KEY, value) WITHOUT ROWID;

CREATE TABLE agents (
    id INTEGER PRIMARY KEY,
    root TEXT NOT NULL,
    name TEXT NOT NULL,
    title TEXT NOT NULL,
    source TEXT NOT NULL,  -- the configured path that it was last found under
    first_root TEXT NOT NULL,  -- where it was first found, which is part of its calls' keys
    first_name TEXT NOT NULL,
    UNIQUE (root, name)
);

-- A file, or one of the parts of a file.
CREATE TABLE transcripts (
    id INTEGER PRIMARY KEY,
    agent INTEGER NOT NULL,
    path TEXT NOT NULL,
    part TEXT NOT NULL,  -- '' for the file itself
    inode INTEGER,
    stamp INTEGER,  -- of the content that was read to its end
    gone INTEGER NOT NULL DEFAULT 0,
    cursor BLOB,
    due REAL,  -- when its open turn becomes idle
    skipped INTEGER NOT NULL DEFAULT 0,  -- entries that could not be read
    first_skipped TEXT,
    understood INTEGER  -- 0 if it has entries, but none of a known kind
);
CREATE INDEX transcripts_parts ON transcripts (path, part) WHERE part > '';
CREATE INDEX transcripts_due ON transcripts (due) WHERE due IS NOT NULL;
CREATE INDEX transcripts_flawed ON transcripts (id) WHERE skipped OR NOT understood;

-- Streams and origins have a hash as their id, so that readers in other processes can name them.
CREATE TABLE streams (
    id INTEGER PRIMARY KEY,
    agent INTEGER NOT NULL,
    kind TEXT NOT NULL,
    tool TEXT NOT NULL,
    integration TEXT NOT NULL,
    provider TEXT NOT NULL,
    model TEXT NOT NULL,
    hidden INTEGER NOT NULL,
    last_at REAL NOT NULL
);
CREATE INDEX streams_by_tool ON streams (agent, tool);

CREATE TABLE origins (
    id INTEGER PRIMARY KEY,
    session TEXT NOT NULL,
    conversation TEXT,
    sender TEXT,
    channel TEXT,
    job TEXT,
    parent TEXT
);

-- The primary key drops copies of a call and orders calls by time, so no index is needed.
CREATE TABLE calls (
    stream INTEGER NOT NULL,
    origin INTEGER NOT NULL,
    flagged INTEGER NOT NULL,
    at REAL NOT NULL,
    key INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    transcript INTEGER NOT NULL,
    line INTEGER NOT NULL,
    call_id TEXT NOT NULL,
    duration REAL,
    host TEXT NOT NULL DEFAULT '',
    program TEXT NOT NULL DEFAULT '',
    lag REAL,
    deed BLOB,
    repeats INTEGER NOT NULL DEFAULT 0,
    batch INTEGER NOT NULL,  -- that brought it; 0 if it was found in hindsight
    PRIMARY KEY (at, key)
) WITHOUT ROWID;

CREATE TABLE verdicts (
    at REAL NOT NULL,
    key INTEGER NOT NULL,
    reason TEXT NOT NULL,
    rule TEXT NOT NULL,
    remedy TEXT,
    status INTEGER,
    signature INTEGER NOT NULL,
    acted INTEGER NOT NULL,
    outcome TEXT,
    outcome_rule TEXT,
    closed_at REAL,
    strong INTEGER NOT NULL DEFAULT 1,
    unsafe_retry INTEGER NOT NULL,
    made_good_at REAL,
    followed_up INTEGER NOT NULL DEFAULT 0,
    ending INTEGER NOT NULL,
    extent INTEGER NOT NULL,
    message TEXT NOT NULL,
    request TEXT NOT NULL,
    arguments TEXT NOT NULL,
    result TEXT NOT NULL,
    reply TEXT NOT NULL,
    purpose TEXT NOT NULL DEFAULT 'other',
    edition INTEGER NOT NULL DEFAULT 0,  -- how often the rules had been applied anew by then
    UNIQUE (at, key)
);
CREATE INDEX verdicts_open ON verdicts (at) WHERE outcome IS NULL;
CREATE INDEX verdicts_unanswered ON verdicts (at) WHERE rule = 'no-result';

CREATE TABLE events (
    agent INTEGER NOT NULL,
    kind TEXT NOT NULL,
    at REAL NOT NULL,
    key INTEGER PRIMARY KEY,
    subject TEXT NOT NULL,
    status TEXT NOT NULL,
    due REAL,
    reason TEXT,
    remedy TEXT,
    message TEXT NOT NULL,
    batch INTEGER NOT NULL
);
CREATE INDEX events_by_time ON events (at);
CREATE INDEX events_of_schedulers ON events (kind) WHERE kind = 'scheduler';

-- How far OpenClaw's records have been read for each agent, and how its jobs then stood.
CREATE TABLE record_marks (agent INTEGER PRIMARY KEY, body BLOB NOT NULL);

-- A person's word on a call, with the verdict that the rules gave it.
CREATE TABLE corrections (
    at REAL NOT NULL,
    key INTEGER NOT NULL,
    edition INTEGER NOT NULL,
    body BLOB NOT NULL,
    PRIMARY KEY (at, key)
);

-- A row for each failed call that has left work to do.
CREATE TABLE work (
    at REAL NOT NULL,
    key INTEGER NOT NULL,
    problem TEXT,  -- NULL if its verdict no longer calls for any
    misled INTEGER NOT NULL,  -- success was claimed over it
    in_outage INTEGER NOT NULL DEFAULT 0,
    settled INTEGER NOT NULL DEFAULT 0,  -- `errand` and `item` are up to date
    errand BLOB,  -- equal for calls that may be the same action
    item INTEGER,  -- equal for the tries at one piece of work
    closed_at REAL,
    closing TEXT,
    success INTEGER,  -- the key of the call that did the work after all
    author TEXT NOT NULL DEFAULT '',
    note TEXT NOT NULL DEFAULT '',
    reopened_at REAL NOT NULL DEFAULT 0,
    PRIMARY KEY (at, key)
) WITHOUT ROWID;
CREATE INDEX work_open ON work (at, item, misled, problem, in_outage, closed_at)
    WHERE closed_at IS NULL AND problem NOT NULL AND (problem != 'refused' OR in_outage);
CREATE INDEX work_waiting ON work (errand) WHERE closed_at IS NULL AND problem NOT NULL;
CREATE INDEX work_unsettled ON work (at) WHERE NOT settled;
CREATE INDEX work_redone ON work (success) WHERE success NOT NULL;

-- The time and key that a call keeps from its first sighting; sightings.py says which calls.
CREATE TABLE sightings (token INTEGER PRIMARY KEY, at REAL NOT NULL, key INTEGER NOT NULL);

-- Where Claude Code has run for an agent, which tells where its files are.
CREATE TABLE workspaces (
    agent INTEGER NOT NULL,
    path TEXT NOT NULL,
    PRIMARY KEY (agent, path)
) WITHOUT ROWID;

-- These three tie the turns of different transcripts. The structs in batch.py explain them.
CREATE TABLE followers (
    session TEXT NOT NULL,
    since REAL NOT NULL,
    name INTEGER NOT NULL,
    until REAL NOT NULL,
    agent INTEGER NOT NULL,
    rank INTEGER NOT NULL,
    PRIMARY KEY (session, since, name)
) WITHOUT ROWID;
CREATE INDEX followers_by_name ON followers (name, until);

CREATE TABLE leads (
    name INTEGER NOT NULL,
    at REAL NOT NULL,
    session TEXT NOT NULL,
    origin INTEGER NOT NULL,
    since REAL NOT NULL,
    until REAL NOT NULL,
    subagent INTEGER,
    conversation TEXT,
    PRIMARY KEY (name, at, session)
) WITHOUT ROWID;
CREATE INDEX leads_by_session ON leads (session, at);
CREATE INDEX leads_by_subagent ON leads (subagent) WHERE subagent NOT NULL;

CREATE TABLE reports (
    name INTEGER NOT NULL,
    at REAL NOT NULL,
    until REAL NOT NULL,
    reply TEXT NOT NULL,
    relayed TEXT,
    is_claim INTEGER NOT NULL,  -- it claims success over a failure
    PRIMARY KEY (name, at)
);
CREATE INDEX reports_unused ON reports (at) WHERE NOT is_claim;

-- A verdict that changed after a consumer had seen it. The row goes when all have seen the change.
CREATE TABLE revisions (
    number INTEGER PRIMARY KEY,
    batch INTEGER NOT NULL,  -- that changed it
    call_batch INTEGER NOT NULL,  -- that brought the call
    grounds TEXT NOT NULL,
    body BLOB NOT NULL  -- the call's row, and its verdict before, without excerpts
);

-- How far each consumer has come: in batches, in alerts or, for a digest, in time.
CREATE TABLE positions (
    consumer TEXT PRIMARY KEY,
    position NOT NULL,
    follows_calls INTEGER NOT NULL DEFAULT 0,
    since REAL  -- no call that it has yet to take is older; NULL if there is none
) WITHOUT ROWID;

-- What each detector has learned of each agent.
CREATE TABLE states (
    detector TEXT NOT NULL,
    agent INTEGER NOT NULL,
    body BLOB NOT NULL,
    PRIMARY KEY (detector, agent)
);

-- Ids are short enough to type, so one may come up again years later.
CREATE TABLE incidents (
    id TEXT NOT NULL,
    opened_at REAL NOT NULL,
    ended_at REAL,
    agents TEXT NOT NULL,  -- a JSON object from each title in the body to its agent's id
    body BLOB NOT NULL,
    PRIMARY KEY (id, opened_at)
);
CREATE INDEX incidents_by_end ON incidents (ended_at);

-- What people have done about an incident, and said of it.
CREATE TABLE notes (
    incident TEXT NOT NULL,
    opened_at REAL NOT NULL,
    at REAL NOT NULL,
    action TEXT NOT NULL,
    author TEXT NOT NULL,
    text TEXT NOT NULL,
    readers TEXT NOT NULL  -- a JSON array of the agents whose clients may read it
);

-- The daemon remembers how far it has routed, so a number is never used twice.
CREATE TABLE alerts (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    at REAL NOT NULL,
    incident TEXT NOT NULL,
    event TEXT NOT NULL,
    body BLOB  -- until it has been routed
);

CREATE TABLE mutes (id TEXT PRIMARY KEY, until REAL NOT NULL, body BLOB NOT NULL);

-- Destinations are known by name alone. Their URLs are secrets, and never stored.
CREATE TABLE destinations (
    name TEXT PRIMARY KEY,
    failing_since REAL,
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

-- For Prometheus, and so only ever added to.
CREATE TABLE counters (
    agent INTEGER NOT NULL,
    name TEXT NOT NULL,
    tool TEXT NOT NULL,
    reason TEXT NOT NULL,
    flagged INTEGER NOT NULL,
    value INTEGER NOT NULL,
    PRIMARY KEY (agent, name, tool, reason, flagged)
) WITHOUT ROWID;
