-- A round and its votes are kept only until the answer has been shown.
CREATE TABLE rounds (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER,  -- null until Discord has accepted the message
    author TEXT NOT NULL,
    book TEXT NOT NULL,
    sentence_a TEXT NOT NULL,
    sentence_b TEXT NOT NULL,
    answer TEXT NOT NULL,  -- 'A' or 'B': the real sentence
    closes_at REAL NOT NULL,  -- Unix seconds
    scored INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE votes (
    round_id INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    choice TEXT NOT NULL,
    PRIMARY KEY (round_id, user_id)
) WITHOUT ROWID;

CREATE TABLE players (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    played INTEGER NOT NULL,
    won INTEGER NOT NULL,
    streak INTEGER NOT NULL,
    best_streak INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;

CREATE TABLE fakes (
    guild_id INTEGER NOT NULL,
    author TEXT NOT NULL,
    votes INTEGER NOT NULL,
    fooled INTEGER NOT NULL,
    PRIMARY KEY (guild_id, author)
) WITHOUT ROWID;
