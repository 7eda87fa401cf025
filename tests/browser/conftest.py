import os

import pytest

from tests.browser import driving


@pytest.fixture(scope="module")
def browser():
    if driving.CHROMIUM is None:
        reason = "no Chromium on PATH; install it, or set LWF_LAB_BROWSER to a Chrome or Chromium"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    with driving.chromium() as made:
        yield made


@pytest.fixture
def page(browser):
    with driving.offline_page(browser) as made:
        yield made


@pytest.fixture
def server(browser, tmp_path):
    """The real app, with a home of its own."""
    with driving.app_server(tmp_path / "home") as running:
        yield running


@pytest.fixture
def app(page, server):
    """A page with the app open on its first Domain."""
    driving.visit(page, server.url)
    return page
