"""What Content costs in Zui."""

from lwf_lab.rules.ruleset import Ruleset
from lwf_lab.world import Hazard, Inhabitant, Stats
from lwf_lab.world.terms import Threat


def stats_power(stats: Stats, rules: Ruleset) -> int:
    """The Power of a Creature, or of one member of a Populace."""
    zui = rules.zui
    effort, spare = divmod(stats.effort, zui.effort_divisor)
    if spare and zui.effort_rounding == "up":
        effort += 1
    return (
        max(zui.least_power, effort)
        + stats.focus * zui.per_focus
        + stats.chakra * zui.per_chakra
        + sum([unique.rank for unique in stats.powers]) * zui.per_rank
    )


def power(content: Inhabitant | Hazard, rules: Ruleset) -> int:
    """Zui Power, before Threat. It is not the Power skill."""
    if content.kind == "terrain":
        return max(rules.zui.least_power, content.rank * rules.zui.per_rank)
    if content.kind == "npc":
        return content.degree * rules.zui.per_degree
    if content.kind == "populace" and rules.zui.populace_priced_as == "group":
        return stats_power(content.stats, rules) * content.group.size
    return stats_power(content.stats, rules)


def threat_factor(threat: Threat, rules: Ruleset) -> int:
    factor: int = getattr(rules.zui, threat)
    return factor


def cost(content: Inhabitant | Hazard, rules: Ruleset) -> int:
    """The Zui that brings it in with no roll."""
    return power(content, rules) * threat_factor(content.threat, rules)
