-- What a server's admins have ruled out with /settings. Without rows, everything is allowed.
CREATE TABLE restrictions (
    guild_id INTEGER NOT NULL,
    kind TEXT NOT NULL,  -- 'author', 'word' or 'option'
    item TEXT NOT NULL,  -- a slug, a word or phrase, or 'start' or 'card'
    PRIMARY KEY (guild_id, kind, item)
) WITHOUT ROWID;

CREATE TABLE daily_quotes (
    guild_id INTEGER PRIMARY KEY,
    channel_id INTEGER NOT NULL,
    author TEXT NOT NULL,  -- a slug, or 'random'
    local_time TEXT NOT NULL,  -- HH:MM
    zone TEXT NOT NULL,  -- an IANA name
    due REAL NOT NULL,  -- Unix seconds
    posted_on TEXT,  -- the local date of the last quote
    problem TEXT  -- why that quote could not be posted
);
