import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest
from browser.conftest import audit, axe, chromium
from file_host import FileHost
from offline.installed.device import Device
from playwright.sync_api import Browser

from koloda.offline.building.site import build_site

__all__ = ["audit", "axe", "chromium"]


@pytest.fixture(scope="session")
def site(engine_folder: Path, tmp_path_factory: pytest.TempPathFactory) -> Path:
    """The engine is in the build's cache by now."""
    folder = tmp_path_factory.mktemp("site")
    build_site(folder)
    return folder


@pytest.fixture
def host(site: Path, tmp_path: Path) -> Iterator[FileHost]:
    with FileHost(shutil.copytree(site, tmp_path / "site")) as running:
        yield running


@pytest.fixture
def new_device(chromium: Browser, host: FileHost) -> Iterator[Callable[..., Device]]:
    """Any console error, uncaught exception or breach of the CSP fails the test."""
    devices: list[Device] = []

    def make(url: str = host.url, **how: Any) -> Device:
        devices.append(Device(chromium, url, **how))
        return devices[-1]

    yield make
    for device in devices:
        device.context.close()
    assert [problem for device in devices for problem in device.problems] == []


@pytest.fixture
def device(new_device: Callable[..., Device]) -> Device:
    return new_device()
