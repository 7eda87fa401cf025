"""LWF Lab: a prep workbench for Lone Wolf Fists.

The public interface is `__all__`, `lwf_lab.measures` and the command line. Everything else is internal.
Each name loads on first use, so that importing the package costs neither pandas nor Panel.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from lwf_lab.errors import LabError, LabWarning
from lwf_lab.world import Record

if TYPE_CHECKING:
    from collections.abc import Iterable

_HOMES = {
    "generate_domain": "generate",
    "generate_tract": "generate",
    "generate_populace": "generate",
    "generate_node": "generate",
    "generate_hex": "generate",
    "generate_dungeon": "generate",
    "Ruleset": "rules",
    "encounter_odds": "analysis.odds",
    "frame": "analysis.frames",
    "simulate": "analysis.simulate",
    "simulate_evenings": "analysis.simulate",
    "compare": "analysis.compare",
    "sweep": "analysis.sweep",
    "tune": "analysis.tuning",
    "census": "analysis.census",
    "save_sweep": "exchange.sweeps",
    "repeat_sweep": "exchange.sweeps",
    "load_rules": "exchange.rulesets",
    "save_rules": "exchange.rulesets",
    "export": "exchange.formats",
    "save": "campaign.saves",
    "load": "campaign.saves",
    "import_place": "exchange.importing",
    "read_tables": "exchange.tables",
    "open_campaign": "campaign.session",
    "plain": "world",
    "Workbench": "ui.workbench",
    "Tuner": "ui.tuner",
}

__all__ = ["LabError", "LabWarning", "measures"]
__all__ += _HOMES


def __getattr__(name: str) -> Any:
    if name == "measures":
        return import_module("lwf_lab.measures")
    if name not in _HOMES:
        raise AttributeError(f"module 'lwf_lab' has no attribute {name!r}")
    return getattr(import_module(f"lwf_lab.{_HOMES[name]}"), name)


def __dir__() -> "Iterable[str]":
    return __all__


Record.as_html = lambda record: import_module("lwf_lab.render.html").notebook_html(record)
