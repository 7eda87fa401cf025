"""Settings shared by the tests and the notebooks' validation."""

import os
from tempfile import TemporaryDirectory


def pytest_configure(config):
    """No test or notebook may touch the campaigns of whoever runs it."""
    home = TemporaryDirectory(ignore_cleanup_errors=True)
    config.add_cleanup(home.cleanup)
    os.environ["LWF_LAB_HOME"] = home.name


def pytest_collectstart(collector):
    """nbval compares each output's text form; the HTML form holds styling that changes with pandas."""
    if collector.path.suffix == ".ipynb" and hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html", "image/svg+xml")
