-- Readers that take each judged row once, whichever process read it.
CREATE TABLE followers (
    name TEXT PRIMARY KEY,
    serial INTEGER NOT NULL,  -- the last pass that it has taken
    since INTEGER  -- no row that it has yet to take is older; NULL if there is none
) WITHOUT ROWID;

-- Only ever added to: neither pruning nor new rules touch them.
CREATE TABLE counters (
    agent INTEGER NOT NULL,
    name TEXT NOT NULL,
    tool TEXT NOT NULL,
    reason TEXT NOT NULL,
    flagged INTEGER NOT NULL,
    value INTEGER NOT NULL,
    PRIMARY KEY (agent, name, tool, reason, flagged)
) WITHOUT ROWID;
