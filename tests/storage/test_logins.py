import time

import pytest

from bot.settings import Settings
from bot.storage.logins import LoginRation


@pytest.mark.parametrize("shards", [1, 4])
def test_a_day_of_instant_restarts_stays_well_inside_discords_thousand(
    tmp_path, monkeypatch, shards
):
    now = midnight = time.time()
    monkeypatch.setattr(time, "time", lambda: now)
    logins = 0

    while now < midnight + 24 * 3600:
        ration = LoginRation(Settings(home=tmp_path, shard_count=shards))
        now += 1 + ration.seconds_to_wait()
        ration.spend()
        logins += shards

    assert 480 < logins < 620
