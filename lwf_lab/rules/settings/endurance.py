"""Settings for Endurance."""

from lwf_lab.world import Frozen


class Endurance(Frozen, title="Endurance"):
    pass
