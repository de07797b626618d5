BEGIN IMMEDIATE;

CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    removed REAL,
    state BLOB NOT NULL
);
CREATE INDEX servers_removed ON servers (removed) WHERE removed IS NOT NULL;

-- `state` is the whole game as JSON. The times are worked out from it, so that timers can find it.
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    due REAL,
    urgent_post REAL,
    quiet_post REAL,
    state BLOB NOT NULL
);
CREATE INDEX games_server ON games (server);
CREATE INDEX games_due ON games (due) WHERE due IS NOT NULL;
CREATE INDEX games_urgent_post ON games (urgent_post) WHERE urgent_post IS NOT NULL;
CREATE INDEX games_quiet_post ON games (quiet_post) WHERE quiet_post IS NOT NULL;

CREATE TABLE log (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    at INTEGER NOT NULL,
    secret INTEGER NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;

-- AUTOINCREMENT: buttons and encounters hold a table's ID, which must never come to mean another table.
CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    owner INTEGER NOT NULL,
    shared INTEGER NOT NULL DEFAULT 0,
    name_key TEXT NOT NULL,
    name TEXT NOT NULL,
    dice TEXT NOT NULL,
    length INTEGER NOT NULL,
    links TEXT NOT NULL,
    body BLOB NOT NULL,
    UNIQUE (server, name_key, owner)
);

-- `scope` is a game's ID, or the server's negated: old servers share an ID with their first channel.
CREATE TABLE uses (
    scope INTEGER NOT NULL,
    place TEXT NOT NULL,
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    own INTEGER REFERENCES tables ON DELETE CASCADE,
    shipped TEXT,
    PRIMARY KEY (scope, place)
) WITHOUT ROWID;
CREATE INDEX uses_server ON uses (server);
CREATE INDEX uses_own ON uses (own);

PRAGMA application_id = 0x57414E44;
PRAGMA user_version = 1;
COMMIT;
