-- /stats reads only these two indexes, in order, so it neither sorts nor touches the table.
CREATE INDEX requests_by_time ON requests (guild_id, time);
CREATE INDEX requests_by_author ON requests (guild_id, command, author, time, outcome)
    WHERE outcome = 'ok';

CREATE INDEX requests_by_user ON requests (user_id);

-- Servers that have data here but no longer have the bot.
CREATE TABLE departures (
    guild_id INTEGER PRIMARY KEY,
    noticed_at REAL NOT NULL  -- Unix seconds
);
