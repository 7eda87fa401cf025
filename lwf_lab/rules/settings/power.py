"""Settings for Power."""

from lwf_lab.world import Frozen


class Power(Frozen, title="Power"):
    pass
