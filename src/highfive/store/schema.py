"""The tables of a campaign's file, and the marks by which it is known."""

VERSION = 4
APPLICATION_ID = int.from_bytes(b"Hi5!")

_SEATS = "CREATE TABLE seats (id TEXT PRIMARY KEY, seat BLOB NOT NULL)"
# An entry that only some players get, with the number of the last that they all had by then.
_DELIVERIES = """CREATE TABLE deliveries (
    seat TEXT, seq INTEGER, after INTEGER NOT NULL, evening INTEGER NOT NULL,
    PRIMARY KEY (seat, seq)
) WITHOUT ROWID"""
_PICTURES = """CREATE TABLE pictures (
    id TEXT PRIMARY KEY, sender TEXT NOT NULL, type TEXT NOT NULL, data BLOB NOT NULL
)"""
# The messages on Discord whose words an undo takes back. See `bot_links.Copy`.
# `undone` is how many of its entries they show as undone, or NULL while they are being written.
_DISCORD_COPIES = """CREATE TABLE discord_copies (
    channel INTEGER, first INTEGER, last INTEGER NOT NULL, user INTEGER,
    messages TEXT NOT NULL, undone INTEGER, PRIMARY KEY (channel, first)
) WITHOUT ROWID"""
# The words of each entry, as `text.fold` gives them. It is narrow, so that a search can scan it.
_WORDS = "CREATE TABLE words (seq INTEGER PRIMARY KEY, kind TEXT NOT NULL, words TEXT NOT NULL)"

SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {VERSION};

CREATE TABLE events (
    number INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    changes BLOB NOT NULL,
    before BLOB,  -- what undoing it restores; NULL if it cannot be undone
    undone INTEGER NOT NULL DEFAULT 0,
    undoes INTEGER,
    reveals INTEGER
);
CREATE INDEX standing ON events (number) WHERE before IS NOT NULL AND NOT undone;

-- The GM sees every entry. Players have their own numbers and evenings, so no gap shows.
CREATE TABLE log (
    seq INTEGER PRIMARY KEY,
    event INTEGER NOT NULL,
    entry BLOB NOT NULL,
    evening INTEGER NOT NULL,
    masked BLOB,
    public_seq INTEGER UNIQUE,
    public_evening INTEGER,
    revealed INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX log_event ON log (event);
{_WORDS};

-- The snapshot: the events' changes, all applied.
CREATE TABLE records (key TEXT PRIMARY KEY, value BLOB NOT NULL) WITHOUT ROWID;

-- Records refer to these by id. An undo leaves them, so that a redo finds them.
{_PICTURES};

-- Who may act. None of this is undone or exported.
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
{_SEATS};
{_DELIVERIES};
CREATE TABLE discord_users (
    id INTEGER PRIMARY KEY,
    seat TEXT NOT NULL,
    told INTEGER NOT NULL DEFAULT 0,
    draft BLOB NOT NULL DEFAULT x'',
    name TEXT NOT NULL DEFAULT '',
    pings INTEGER NOT NULL DEFAULT 0
);
{_DISCORD_COPIES};
CREATE TABLE tokens (
    hash TEXT PRIMARY KEY,
    seat TEXT NOT NULL,
    device TEXT NOT NULL DEFAULT '',  -- such as "Safari on an iPhone"
    since INTEGER NOT NULL DEFAULT 0  -- when it was given, or 0 if that is not known
) WITHOUT ROWID;
CREATE TABLE replies (
    seat TEXT, action TEXT, receipt BLOB NOT NULL, PRIMARY KEY (seat, action)
) WITHOUT ROWID;
"""

# The statements that lead on from each earlier version. Records are upgraded as they are read.
MIGRATIONS: dict[int, list[str]] = {
    1: [
        "ALTER TABLE seats RENAME TO old_seats",
        _SEATS,
        """
        INSERT INTO seats SELECT id, json_object(
            'id', id, 'name', name, 'acted', acted,
            'characters', json(CASE WHEN hero IS NULL THEN '[]' ELSE json_array(hero) END)
        ) FROM old_seats ORDER BY rowid
        """,
        "DROP TABLE old_seats",
        _DELIVERIES,
        _PICTURES,
        """CREATE TABLE discord_users (
            id INTEGER PRIMARY KEY, seat TEXT NOT NULL,
            told INTEGER NOT NULL DEFAULT 0, draft BLOB NOT NULL DEFAULT x''
        )""",
    ],
    2: [
        "ALTER TABLE tokens ADD COLUMN device TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE tokens ADD COLUMN since INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE discord_users ADD COLUMN name TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE discord_users ADD COLUMN pings INTEGER NOT NULL DEFAULT 0",
        _DISCORD_COPIES,
    ],
    3: [_WORDS],  # `words.fill` then writes its rows.
}
