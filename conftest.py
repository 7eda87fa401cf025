"""Settings shared by the tests and the notebooks' validation."""

import os

import pytest


@pytest.fixture(scope="session", autouse=True)
def _own_home(tmp_path_factory):
    """No test may touch the campaigns of whoever runs it."""
    os.environ["LWF_LAB_HOME"] = str(tmp_path_factory.mktemp("home"))


def pytest_collectstart(collector):
    """nbval compares each output's text form; the HTML form holds styling that changes with pandas."""
    if collector.path.suffix == ".ipynb" and hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html", "image/svg+xml")
