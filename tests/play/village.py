"""A Tract small enough to work out on paper.

Farm - Mine - Forge - Camp in a line; a barrier between Farm and Forge, a secret way between Farm and Camp.
"""

from lwf_lab.world import Creature, Element, Field, Hazard, Node, Populace, Relation, Room, Tract
from lwf_lab.world.geography import way_between

FARMERS = Populace(name="Farmers", archetype="farmer", number=100)
MINERS = Populace(name="Miners", archetype="harvester", number=50)
SMITHS = Populace(name="Smiths", archetype="builder", number=120)
PICKERS = Populace(name="Pickers", archetype="scavenger", number=10)

PADDY = Node(name="Paddy", material="mystical", labourers=40, controller=FARMERS.link)
SEAM = Node(name="Seam", resource="ore", supply="deposit", deposit=7, labourers=30, controller=MINERS.link)
SMELTER = Node(
    name="Smelter",
    resource="metal",
    supply="factory",
    takes="ore",
    material="wood",
    labourers=90,
    controller=SMITHS.link,
)
GROVE = Node(name="Grove", resource="wood", material="stone")

FARM = Field(
    name="Farm", number=1, site=(0, 0), inhabitants=(FARMERS,), nodes=(PADDY,), rooms=(Room(name="Barn"),)
)
MINE = Field(name="Mine", number=2, site=(1, 0), inhabitants=(MINERS,), nodes=(SEAM,), known=False)
FORGE = Field(
    name="Forge",
    number=3,
    site=(1, 1),
    inhabitants=(SMITHS,),
    nodes=(SMELTER,),
    elements=(Element(name="Anvil"),),
)
CAMP = Field(name="Camp", number=4, site=(0, 1), inhabitants=(PICKERS, Creature(name="Dog")), nodes=(GROVE,))

VILLAGE = Tract(
    name="Village",
    barbary="savage",
    fields=(FARM, MINE, FORGE, CAMP),
    ways=(
        way_between(FARM.id, MINE.id),
        way_between(MINE.id, FORGE.id),
        way_between(FORGE.id, CAMP.id),
        way_between(FARM.id, FORGE.id, kind="barrier"),
        way_between(FARM.id, CAMP.id, kind="secret"),
    ),
    hazards=(Hazard(name="Hail", rank=2),),
    relations=(
        Relation(source=FARMERS.link, target=MINERS.link, resource="food"),
        Relation(kind="raid", source=FARMERS.link, target=SMITHS.link, resource="food"),
        Relation(kind="feud", source=FARMERS.link, target=PICKERS.link, resource="food"),
        Relation(source=MINERS.link, target=SMITHS.link, resource="ore"),
    ),
)
