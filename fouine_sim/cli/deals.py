"""The commands that deal with single deals: solve, simulate and replay."""

from typing import Any

import click

from fouine_sim.cli import shared


@click.command()
@click.argument("deal", nargs=-1, metavar="[DEAL]")
@shared.path("--file", help="Solve each line of this file: DEAL DECLARER TRUMP.")
@click.option("--declarer", metavar="N|E|S|W", help="Who declares and leads. Default: N.")
@click.option("--trump", metavar="S|H|D|C", help="Default: the declarer's best suit.")
@click.option("--leads", is_flag=True, help="Also give the value of each opening lead.")
@click.option("--tricks", is_flag=True, help="Count tricks, not points.")
@shared.machine
@shared.checkpoint
@shared.output()
def solve(deal: tuple[str, ...], out: str | None, **options: Any) -> None:
    """Find the points with all cards face up.

    \b
    A DEAL is PBN, as in:
      fouine-sim solve "N:Q97.AK6..J965 AT.Q87.65.KQ8 K65.JT9.AK8.7 J8.5.QJT97.AT"
    """
    whole = all(":" in each for each in deal)
    shared.run("solve", *(deal if whole else [" ".join(deal)]), save=out, **options)


@click.command()
@shared.path("--out", metavar="LOG", required=True, help="A .parquet, .csv or .jsonl file.")
@shared.sample("Deals to play. Default: 100k.")
@click.option("--first", metavar="N", help="Start at this deal number, to go on from a log.")
@shared.player
@shared.bidders
@shared.house_rules
@shared.machine
@shared.checkpoint
@shared.printed_as
def simulate(**options: Any) -> None:
    """Write a log with one record a deal.

    Your side is North-South.
    """
    shared.run("simulate", **options)


@click.command()
@click.argument("log", type=click.Path(readable=False))
@click.option("--deal", metavar="N[,N]...", help="Check and show only these deals.")
@shared.output()
def replay(log: str, out: str | None, **options: Any) -> None:
    """Show a logged deal, call by call and trick by trick.

    Without --deal, it checks every deal against the rules, and shows the first.
    """
    shared.run("replay", log, save=out, **options)
