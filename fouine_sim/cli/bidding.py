"""The commands that ask about strategies: compare, optimize and strategies."""

import logging
from typing import Any

import click

from fouine_sim.cli import shared, streams
from fouine_sim.errors import InputError


@click.command()
@click.argument("names", nargs=-1, metavar="A B [C]...", shell_complete=shared.strategy_names)
@click.option("--card-play", is_flag=True, help="Compare players, not bidders.")
@click.option("--matches", metavar="N", help="Also play this many whole matches, in pairs.")
@shared.sample("Duplicate deals for each pair. Default: 1M.")
@shared.precision
@shared.player
@shared.strategy("--bidder", "How both sides bid, with --card-play. Default: customary.")
@shared.house_rules
@shared.machine
@shared.checkpoint
@shared.output(", .png or .svg")
def compare(names: tuple[str, ...], out: str | None, **options: Any) -> None:
    """Settle which bidder, or player, is better.

    \b
    Each is a built-in, a card.toml or file.py:function. For example:
      fouine-sim compare fighter customary --matches 10k
      fouine-sim compare --card-play expert club
    """
    shared.run("compare", *names, save=out, **options)


@click.command()
@shared.path("--out", metavar="CARD.toml", required=True, help="Where to write the card.")
@shared.strategy("--against", "Find the best reply to this bidder alone.")
@shared.strategy("--start", "Improve this card.")
@click.option("--max-rules", metavar="N", help="Keep the card this short. Default: 6.")
@shared.sample("Deals to search on, and as many fresh ones to measure on. Default: about 500k.")
@shared.player
@shared.house_rules
@shared.machine
@shared.checkpoint
@shared.printed_as
def optimize(**options: Any) -> None:
    """Search for the best short bidding card.

    It takes a few minutes. Ctrl-C keeps the best card so far.
    """
    shared.run("optimize", **options)


@click.command()
@click.argument("name", required=False, shell_complete=shared.strategy_names)
@shared.strategy("--check", "Test that this strategy is legal and repeatable, and time it.")
@shared.sample("Deals for --check.")
@shared.machine
@shared.output(", or .toml with NAME")
def strategies(name: str | None, out: str | None, **options: Any) -> None:
    """List the bidders and players, or check your own.

    \b
    With the NAME of a bidder, print it as a card to start from:
      fouine-sim strategies cautious > mine.toml
    """
    if name is None:
        return shared.run("strategies", save=out, **options)
    if options["check"]:
        raise InputError("Give a NAME to print, or --check NAME, but not both.")
    from fouine_sim import catalog
    from fouine_sim.catalog.wording import starter
    from fouine_sim.files import writing

    text = starter(catalog.strategy(name))
    if out is None:
        streams.show(text)
    elif writing.check_writable(out).exists():
        raise InputError(f"{out} exists, and may hold your own rules. Name a new file.")
    else:
        writing.write(out, text)
        logging.getLogger("fouine_sim").info("Wrote %s. Open it in any text editor.", out)
