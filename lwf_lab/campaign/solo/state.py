"""What a campaign remembers of solo."""

from lwf_lab.world import Frozen


class SoloState(Frozen):
    pass
