import pytest
from fastapi.testclient import TestClient

from sawbones import limits
from sawbones.web.app import create_app
from sawbones.web.desk import Desk


@pytest.fixture
def lan(referee, monkeypatch):
    """A server started with --lan, and a visitor who has no link yet."""
    monkeypatch.setattr(limits, "REQUESTS_A_SECOND", 100_000)
    desk = Desk(referee.campaign, lan=True)
    with TestClient(create_app(desk), base_url="http://127.0.0.1:8020") as client:
        client.desk, client.players = desk, f"/players/{desk.players_key}"
        yield client
