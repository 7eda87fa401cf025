"""Rolling hexes, exploring their cells and making other things of them."""

from collections.abc import Iterable
from typing import Any

from lwf_lab.campaign.edits import locked
from lwf_lab.campaign.model import Campaign
from lwf_lab.campaign.solo.common import joined, one_of
from lwf_lab.campaign.structure import add
from lwf_lab.campaign.tuning import pack_of
from lwf_lab.errors import LabError
from lwf_lab.generate.generators import Seed
from lwf_lab.generate.solo.hexes import as_tract, generate_hex, opened
from lwf_lab.rules.solo import hexes
from lwf_lab.world import Record
from lwf_lab.world.references import with_new_ids
from lwf_lab.world.solo import Cell, Hex
from lwf_lab.world.tree import Ref, id_of, replaced


def add_hex(campaign: Campaign, land: Hex) -> Campaign:
    """Keep a hex that was generated or loaded. One that is already there is copied."""
    if not isinstance(land, Hex):
        raise LabError(f"That is a {type(land).__name__}, not a Hex.")
    taken = any(other.id == land.id for other in campaign.solo.hexes)
    return joined(campaign, "hexes", with_new_ids(land) if taken else land)


def roll_hex(campaign: Campaign, seed: Seed = 0, **knobs: Any) -> Campaign:
    """Generate a hex, or with `scale="region"` a region. The knobs are those of `generate_hex`."""
    campaign = add_hex(campaign, generate_hex(seed, pack=pack_of(campaign), rules=campaign.rules, **knobs))
    land = campaign.solo.hexes[-1]
    return campaign.logged("hex", f"Rolled the {land.scale} {land.link}.", about=land.link)


def located(campaign: Campaign, cell: Ref | int, land: Ref | None = None) -> tuple[Hex, Cell]:
    """A cell and its hex: by record or id anywhere, or by number or name in `land` (left out, the latest)."""
    key = id_of(cell) if isinstance(cell, Record) else cell
    for each in campaign.solo.hexes:
        if any(other.id == key for other in each.cells):
            return each, each.cell(key)
    home = one_of(campaign.solo.hexes, land, "hex")
    return home, home.cell(key)


def inside(campaign: Campaign, cell: Cell) -> Hex | None:
    """The hex that a region's cell has been opened into."""
    return next((land for land in campaign.solo.hexes if land.within and land.within.id == cell.id), None)


def open_cell(campaign: Campaign, cell: Ref | int, land: Ref | None = None) -> Campaign:
    """Roll the 43 cells inside a cell of a region."""
    region, cell = located(campaign, cell, land)
    if inside(campaign, cell):
        raise LabError(f"{cell.name} has already been opened.")
    campaign = add_hex(campaign, opened(region, cell, pack_of(campaign), campaign.rules))
    new = campaign.solo.hexes[-1]
    return campaign.logged(
        "hex", f"Opened cell {cell.number} of {region.link} into {new.link}.", about=new.link
    )


def make_tract(campaign: Campaign, land: Ref | None = None) -> Campaign:
    """Add a Tract made from a hex to the campaign's places. The hex stays as it is."""
    land = one_of(campaign.solo.hexes, land, "hex")
    return add(campaign, as_tract(land, pack_of(campaign), campaign.rules)).after(
        f"Made a Tract of {land.name}"
    )


def explored(campaign: Campaign, cell: Cell) -> tuple[Campaign, list[str]]:
    """The campaign with a cell and its discoveries known to the players, and a line for each new find."""
    news = [f"Found: {found.link}. {found.description}" for found in cell.discoveries if not found.found]
    finds = tuple(locked(found.but(found=True), "found") for found in cell.discoveries)
    return replaced(campaign, cell.but(known=True, discoveries=finds)), news


def roll_encounter(campaign: Campaign, land: Ref | None = None, dice: str | Iterable[int] = ()) -> Campaign:
    """Roll on a hex's encounter table."""
    land, roller = one_of(campaign.solo.hexes, land, "hex"), campaign.roller(dice)
    if (row := hexes.roll_encounter(land, campaign.rules, roller)) is None:
        raise LabError(f"Nothing lives in {land.name}.")
    text = f"Met in {land.link}: {row.who.link}. {row.who.habit}".strip()
    return campaign.logged("hex", text, roller=roller, about=row.who.link)
