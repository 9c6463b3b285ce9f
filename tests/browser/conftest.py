"""One Chromium and one quick server for all the tests, and a fresh phone for each player."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NoReturn

import pytest
from playwright.sync_api import Browser, Page, sync_playwright
from serving import Server

from browser.chromium import find_chromium, launch
from browser.phone import Phone

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"


def missing(reason: str) -> NoReturn:
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


@pytest.fixture(scope="package")
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        if not (path := find_chromium(playwright)):
            missing("no Chromium: set KOLODA_CHROMIUM, or run `playwright install chromium`")
        with launch(playwright, path) as browser:
            yield browser


@pytest.fixture(scope="package")
def axe() -> str:
    if not AXE.exists():
        missing("no axe-core: run `npm ci`")
    return AXE.read_text(encoding="utf-8")


@pytest.fixture(scope="package")
def server(chromium: Browser, tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    with Server(tmp_path_factory.mktemp("server"), pace="instant") as running:
        yield running


@pytest.fixture
def new_phone(chromium: Browser, server: Server) -> Iterator[Callable[..., Phone]]:
    """Any console error, uncaught exception or breach of the CSP fails the test."""
    phones: list[Phone] = []

    def make(url: str = server.url, **how: Any) -> Phone:
        phones.append(Phone(chromium, url, **how))
        return phones[-1]

    yield make
    for phone in phones:
        phone.context.close()
    assert [problem for phone in phones for problem in phone.problems] == []


@pytest.fixture
def phone(new_phone: Callable[..., Phone]) -> Phone:
    return new_phone()


@pytest.fixture(scope="package")
def first_page(chromium: Browser, server: Server) -> Iterator[Page]:
    """One for all the tests that only call the client's modules."""
    phone = Phone(chromium, server.url)
    phone.visit()
    phone.key("language").wait_for()
    yield phone.page
    phone.context.close()
    assert phone.problems == []


@pytest.fixture
def audit(axe: str) -> Callable[[Phone], None]:
    def check(phone: Phone) -> None:
        if not phone.page.evaluate("'axe' in window"):
            phone.page.evaluate(axe)
        found = phone.page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        assert [(rule["id"], [node["html"] for node in rule["nodes"]]) for rule in found] == []

    return check
