import pytest


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("SAWBONES_HOME", str(tmp_path))
    (tmp_path / "tables").mkdir()
    return tmp_path
