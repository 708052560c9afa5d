import pytest
from fastapi.testclient import TestClient

from sawbones import limits
from sawbones.web.app import create_app
from sawbones.web.session import Session


@pytest.fixture
def lan(referee, monkeypatch):
    """A server started with --lan, and a visitor who has no link yet."""
    monkeypatch.setattr(limits, "REQUESTS_A_SECOND", 100_000)
    session = Session(referee.campaign, lan=True)
    with TestClient(create_app(session), base_url="http://127.0.0.1:8020") as client:
        client.session, client.players = session, f"/players/{session.players_key}"
        yield client


@pytest.fixture
def page(lan):
    """The same, for the referee."""
    lan.get("/", params={"key": lan.session.referee_key})
    return lan
