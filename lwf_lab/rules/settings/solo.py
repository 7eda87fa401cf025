"""Settings for Solo and sandbox play."""

from lwf_lab.world import Frozen


class Solo(Frozen, title="Solo and sandbox play"):
    pass
