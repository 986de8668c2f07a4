-- One row for each command, button press and submitted form. It holds no text that anyone typed.
CREATE TABLE requests (
    id INTEGER PRIMARY KEY,
    time REAL NOT NULL,  -- Unix seconds
    command TEXT NOT NULL,
    guild_id INTEGER,
    user_id INTEGER,
    author TEXT,  -- the slug of the author quoted, or ranked first
    outcome TEXT NOT NULL,
    latency_ms REAL NOT NULL
);
