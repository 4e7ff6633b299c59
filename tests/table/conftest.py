import pytest

from highfive.table.campaign import open_campaign
from tests.table.playing import Table


@pytest.fixture
def table(tmp_path):
    with open_campaign(tmp_path / "game.highfive") as campaign:
        yield Table(campaign)
