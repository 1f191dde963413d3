"""The options of simulate."""

import click

from fouine_sim.cli import shared
from fouine_sim.cli.answers import show
from fouine_sim.cli.shared import Text, Words
from fouine_sim.cli.translated import Option
from fouine_sim.language import marked


@shared.command(
    marked("""Write a log with one record a deal.

Your side is North-South.
""")
)
@shared.needed_out(
    "deals.csv", metavar="LOG", help=marked("A .parquet, .csv, .jsonl or .xlsx file.")
)
@shared.sample(marked("Deals to play, as in 2M, 500k or 1e6. Default: 100k."))
@shared.option("--first", "N", marked("Start at this deal number, to go on from a log."))
@shared.option("--hand", "HAND", marked("What North holds: a class, ten cards or an expression."))
@click.option(
    "--measure",
    cls=Option,
    metavar="EXPR",
    multiple=True,
    help=marked("Add a column for each seat with this expression's value. May be repeated."),
)
@shared.flag("--all-contracts", marked("Add the points for each declarer and trump: 16 columns."))
@shared.player
@shared.bidders
@shared.house_rules
@shared.machine
@shared.checkpoint
@shared.printed_as
def simulate(measure: Words, format: Text, **options: Text) -> None:
    from fouine_sim import api

    show(api.simulate(measure=measure, **options), format)
