import pytest

from koloda.table import fair


@pytest.fixture(autouse=True)
def known_secret(monkeypatch):
    monkeypatch.setattr(fair, "new_secret", lambda: "5e" * 32)
