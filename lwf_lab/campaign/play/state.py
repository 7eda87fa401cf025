"""What a campaign remembers of play."""

from lwf_lab.world import Frozen


class PlayState(Frozen):
    pass
