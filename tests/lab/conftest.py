import pytest

from lwf_lab.world import Creature, Field, Hazard, Node, Populace, Stats, Tract


@pytest.fixture(scope="session")
def savage():
    """The rules' worked example: 2 terrain entries, 3 Creatures, 4 Populaces and no NPC. Two peoples farm."""
    beasts = [Creature(name=f"Beast {n}", stats=Stats(effort=2 * n)) for n in (1, 2, 3)]
    folk = [
        Populace(name=f"Folk {n}", number=100, archetype="farmer" if n < 2 else "scavenger") for n in range(4)
    ]
    farms = [Node(name=f"Farm {n}", labourers=50, controller=folk[n].link) for n in range(2)]
    field = Field(name="Yard", inhabitants=(*beasts, *folk), nodes=tuple(farms))
    return Tract(
        name="Wild", barbary="savage", fields=(field,), hazards=(Hazard(name="Ash"), Hazard(name="Hail"))
    )
