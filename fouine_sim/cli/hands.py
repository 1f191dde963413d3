"""The commands that ask about hands: evaluate, calibrate and advise."""

import logging
from pathlib import Path
from typing import Any

import click

from fouine_sim.cli import shared
from fouine_sim.errors import InputError

trump = click.option("--trump", metavar="S|H|D|C", help="Your trump. Default: your best suit.")
after = click.option(
    "--after",
    metavar="CALLS",
    help="Every call so far, from the dealer's left, as in 50,pass. With none, you speak first.",
)
hand_question = shared.together(
    click.argument("hands", nargs=-1, metavar="[HAND]..."),
    click.option("--bid", metavar="50,55,60", help="The bids to judge. Default: each usual bid."),
    click.option(
        "--setting",
        type=shared.choice("declare", "auction", "both"),
        help="Just play the hand, or bid it at a real table. Default: both.",
    ),
    click.option("--by", metavar="EXPR", help="A row for each value, as in --by longest."),
    trump,
    click.option("--partner", metavar="HAND", help='What partner holds, as in "trumps >= 3".'),
    shared.path("--classes", help="Your own classes, in TOML or CSV."),
    after,
    shared.sample("Deals a row. Default: 1M."),
    shared.player,
    shared.bidders,
    shared.house_rules,
    shared.machine,
    shared.checkpoint,
)


@click.command()
@hand_question
@shared.precision
@shared.output(", .png or .svg")
def evaluate(hands: tuple[str, ...], out: str | None, **options: Any) -> None:
    """See how hands score against their bids.

    \b
    A HAND is one of these. With none, every named class is shown.
      a class        one-ace, two-aces, three-aces, no-ace, five-and-void,
                     raise-to-55, raise-to-60
      ten cards      "AS KS 10S 9S 5S AH 7H QD 8D 6D" or AKT95.A7.Q86.
      an expression  "trumps >= 5 and trump_has(A) and voids == 0"
    """
    shared.run("evaluate", *hands, save=out, **options)


@click.command()
@shared.path("--out", metavar="DIR", required=True, help="The folder for the report.")
@shared.path("--from", "saved", help="Draw again from a saved run.json, without simulating.")
@hand_question
@shared.printed_as
def calibrate(
    hands: tuple[str, ...], out: str, saved: str | None, format: str, **options: Any
) -> None:
    """Chart how high each kind of hand can bid.

    Writes report.html, and each chart as PNG, SVG and CSV. HAND is as for evaluate.
    """
    if saved is None:
        shared.run("calibrate", *hands, out=out, format=format, **options)
    elif hands or any(options.values()):
        raise InputError("--from draws a saved run as it was. Drop the other hands and options.")
    else:
        shared.run("redraw", saved, out, format=format)
    logging.getLogger("fouine_sim").info("\nOpen %s in a browser.", Path(out) / "report.html")


@click.command()
@click.argument("hand", nargs=-1, required=True, metavar="HAND")
@after
@click.option("--score", metavar="US,THEM", help="Rank calls by the chance of winning the match.")
@shared.sample("Deals to try each call on. Default: 40k, or 10k with --score.")
@shared.player
@shared.strategy("--bidder", "How your side bids. Default: tuned.")
@shared.strategy("--opponents", "How their side bids. Default: customary.")
@shared.house_rules
@shared.machine
@shared.checkpoint
@shared.output()
def advise(hand: tuple[str, ...], out: str | None, **options: Any) -> None:
    """Find what to call with ten cards, and in which suit.

    \b
    For example:
      fouine-sim advise "AS KS 10S 9S 5S AH 7H QD 8D 6D" --after 50,pass
    """
    shared.run("advise", " ".join(hand), save=out, **options)
