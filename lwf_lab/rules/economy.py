"""One Montage of a place's economy: harvest, factories, then meals."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from lwf_lab.rules.nodes import appetite, output
from lwf_lab.rules.ruleset import Ruleset
from lwf_lab.world import Link, Node, Place, Populace
from lwf_lab.world.places import relations_of
from lwf_lab.world.terms import FOOD

PARTY = "party"
"""The holder of the party's stockpile. Every other holder is the id of a Populace or an NPC."""

Stocks = Mapping[str, Mapping[str, int]]
"""Units by holder, then by resource word."""


class Harvest(NamedTuple):
    """What a Node gave. A factory gives less than it `could` when raw Units run short."""

    node: Node
    holder: str
    units: int
    could: int


class Meal(NamedTuple):
    """What a people needed and ate, and the Units that it drew from others."""

    populace: Populace
    needed: int
    eaten: int
    drawn: tuple[tuple[Link, int], ...]

    @property
    def short(self) -> int:
        return self.needed - self.eaten


class Report(NamedTuple):
    """What a Montage did. `deposits` holds the Units left in each Deposit, by the Node's id."""

    stocks: dict[str, dict[str, int]]
    deposits: dict[str, int]
    harvests: list[Harvest]
    meals: list[Meal]

    @property
    def hungry(self) -> list[Meal]:
        """Those short of food, Scavengers apart."""
        return [meal for meal in self.meals if meal.short and meal.populace.archetype != "scavenger"]

    @property
    def scavenging(self) -> list[Meal]:
        """Scavengers short of food, as they always are."""
        return [meal for meal in self.meals if meal.short and meal.populace.archetype == "scavenger"]

    @property
    def ran_dry(self) -> list[Node]:
        return [each.node for each in self.harvests if each.units and self.deposits.get(each.node.id) == 0]


def word(resource: str) -> str:
    """The name under which a resource is stocked."""
    return resource.strip().casefold()


def montage(
    place: Place,
    rules: Ruleset,
    stocks: Stocks | None = None,
    helpers: Mapping[str, int] | None = None,
    deposits: Mapping[str, int] | None = None,
) -> Report:
    """Run one Montage, changing nothing.

    `helpers` are the labourers that heroes count as, by the Node's id. An unclaimed Node yields only when
    they work it, and then to the party. Pass the last report's `stocks` and `deposits` to run on.
    """
    held: dict[str, Counter[str]] = defaultdict(Counter)
    held.update({holder: Counter(units) for holder, units in (stocks or {}).items()})
    suppliers: dict[tuple[str, str], list[Link]] = defaultdict(list)
    for relation in relations_of(place):
        if relation.kind != "feud":
            suppliers[relation.target.id, word(relation.resource)].append(relation.source)

    def take(holder: str, resource: str, wanted: int) -> int:
        units = min(wanted, held[holder][resource])
        held[holder][resource] -= units
        return units

    def draw(sources: Iterable[Link], resource: str, wanted: int) -> list[tuple[Link, int]]:
        drawn = []
        for source in sources:
            if units := take(source.id, resource, wanted):
                drawn.append((source, units))
                wanted -= units
        return drawn

    nodes = [node for tract in place.tracts for _, node in tract.nodes()]
    left = {
        node.id: (deposits or {}).get(node.id, node.deposit) for node in nodes if node.supply == "deposit"
    }
    harvests = []
    for node in sorted(nodes, key=lambda node: node.supply == "factory"):
        help = (helpers or {}).get(node.id, 0)
        if not (node.controller or help):
            continue
        holder = node.controller.id if node.controller else PARTY
        units = could = output(node.but(deposit=left[node.id]) if node.id in left else node, rules, help)
        if node.id in left:
            left[node.id] -= units
        elif node.supply == "factory" and (raw := word(node.takes)):
            sources, ratio = suppliers[holder, raw], rules.nodes.raw_per_finished
            to_hand = sum(held[each][raw] for each in {holder, *(source.id for source in sources)})
            units = min(could, to_hand // ratio)
            draw(sources, raw, units * ratio - take(holder, raw, units * ratio))
        held[holder][word(node.resource)] += units
        harvests.append(Harvest(node, holder, units, could))

    peoples = [who for tract in place.tracts for _, who in tract.inhabitants() if isinstance(who, Populace)]
    own = [take(people.id, FOOD, appetite(people, rules)) for people in peoples]
    meals = []
    for people, eaten in zip(peoples, own, strict=True):
        needed = appetite(people, rules)
        drawn = draw(suppliers[people.id, FOOD], FOOD, needed - eaten)
        meals.append(Meal(people, needed, eaten + sum(units for _, units in drawn), tuple(drawn)))
    return Report({holder: dict(+units) for holder, units in held.items() if +units}, left, harvests, meals)


def hungry(place: Place, rules: Ruleset) -> list[Meal]:
    """The peoples, Scavengers apart, who go short in a Montage with nothing in store and no heroes' help."""
    return montage(place, rules).hungry
