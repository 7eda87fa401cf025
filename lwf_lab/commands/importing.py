"""`import` and `tables`."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from lwf_lab.commands.options import Source
from lwf_lab.errors import unknown


def import_(
    file: Source,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="The save file. Default: standard output.")
    ] = None,
    stock: Annotated[
        bool, typer.Option("--stock", help="Have the generator fill in what is missing.")
    ] = False,
    seed: Annotated[str, typer.Option(help="For --stock.")] = "0",
) -> None:
    """Read a Key sheet, a Watabou dungeon or a donjon dungeon, and write it as a save file."""
    from lwf_lab.campaign import saves
    from lwf_lab.campaign.model import Campaign
    from lwf_lab.exchange.importing import bring_in, import_place

    place = import_place(file)
    if stock:
        place = bring_in(Campaign(luck=seed), place, stocked=True).places[0]
    if output is None:
        typer.echo(saves.to_bytes(place), nl=False)
    else:
        print(f"Wrote {place.name} to {saves.save(place, output)}", file=sys.stderr)


def tables(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Markdown, CSV, TSV, xlsx or Foundry JSON.")],
    format: Annotated[Literal["table", "csv", "json"], typer.Option(case_sensitive=False)] = "table",
    roll: Annotated[str | None, typer.Option(help="Roll the table of this name or number instead.")] = None,
    seed: Annotated[str | None, typer.Option(help="For --roll. Default: a new roll each time.")] = None,
) -> None:
    """Print a file's random tables with their exact odds. Gaps and overlaps are warnings."""
    from secrets import token_hex

    from lwf_lab.dice import Roller, Stream
    from lwf_lab.dice.results import roll_table, span
    from lwf_lab.exchange.plain_formats import frame_csv
    from lwf_lab.exchange.tables import load_tables, tables_frame

    found = load_tables(file)
    if roll is not None:
        keys = {key: each for n, each in enumerate(found, 1) for key in (str(n), each.name.casefold())}
        if roll.casefold() not in keys:
            raise unknown("table", roll, [each.name for each in found])
        roller = Roller(Stream(token_hex(8) if seed is None else seed))
        typer.echo("{}: {}".format(*roll_table(keys[roll.casefold()], roller, found)))
    elif format == "csv":
        typer.echo(frame_csv(tables_frame(found)).decode("utf-8-sig").encode(), nl=False)
    elif format == "json":
        typer.echo(tables_frame(found).to_json(orient="records", indent=1, double_precision=15))
    else:
        for table in found:
            typer.echo(f"{table.name} ({table.dice})")
            for row, chance in zip(table.rows, table.chances(), strict=True):
                typer.echo(f"{span(row.low, row.high):>9} {float(chance):7.2%} {chance!s:>9}  {row.text}")
            typer.echo()
