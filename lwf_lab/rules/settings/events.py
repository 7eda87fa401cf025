"""Settings for Dynamic Content."""

from lwf_lab.world import Frozen


class Events(Frozen, title="Dynamic Content"):
    pass
