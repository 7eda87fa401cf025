"""Every number and reading of the rules, declared once with its bounds, help text and origin."""

from typing import Any, Literal

from lwf_lab.world import part

Origin = Literal["printed", "reading", "house"]


def setting(default: Any, origin: Origin, title: str, help: str, **bounds: Any) -> Any:
    """Declare a setting: `printed` in the source, our `reading` where it is unclear, `house` where silent."""
    return part(default, title, help, origin=origin, **bounds)
