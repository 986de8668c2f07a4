from bot.storage.request_log import Outcome, Request

DAY = 24 * 60 * 60


async def test_an_unused_server_is_told_so(server):
    assert "Nothing to count" in (await server.slash("stats")).response.content


async def test_it_counts_this_servers_last_month_and_the_authors_it_asked_for(sim, env, server):
    def log(count, days_ago, command, author, guild_id=server.id, outcome=Outcome.OK):
        time = env.now().timestamp() - days_ago * DAY
        for _ in range(count):
            sim.services.request_log.record(Request(time, command, guild_id, 7, author, outcome))

    log(2, 0, "quote", "wilde")
    log(1, 29, "quote", "austen")
    log(2, 2, "another", "austen")
    log(4, 2, "whowrote", "poe")
    log(1, 1, "quote", "poe", outcome=Outcome.ERROR)
    log(5, 3, "quote", "twain")
    log(9, 30, "quote", "wilde")
    log(9, 0, "quote", "wilde", guild_id=server.id + 1)
    await sim.services.request_log.flush()
    await sim.services.server_settings.hide(server.id, "twain")

    message = (await server.slash("stats")).response

    [embed], [chart] = message.embeds, message.attachments
    summary = "15 requests in the last 30 days. The busiest day was 30 December, with 6."
    assert embed.description == summary
    assert embed.fields[0].value == "1. Jane Austen (3)\n2. Oscar Wilde (2)"
    assert chart.filename == "stats.png"
