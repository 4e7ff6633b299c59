import os

import pytest
from hypothesis import HealthCheck, settings

from highfive.store.opening import open_campaign
from tests.game.playing import Table

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does
quiet = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", derandomize=True, max_examples=150, **quiet)
settings.register_profile("fuzz", max_examples=40_000, **quiet)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.fixture
def table(tmp_path):
    with open_campaign(tmp_path / "game.highfive") as campaign:
        yield Table(campaign)
