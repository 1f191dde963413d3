"""The options of review."""

import click

from fouine_sim.cli import shared
from fouine_sim.cli.answers import check_save, show
from fouine_sim.cli.shared import Text
from fouine_sim.language import marked


@shared.command(
    marked("""Go over real deals, and see what each mistake cost.

\b
FILE is a notebook, as .xlsx or CSV with a row a deal, or a log from simulate:
  fouine-sim review --example friday.xlsx
  fouine-sim review friday.xlsx --out friday.html
""")
)
@shared.argument("notebook", required=False, type=click.Path(readable=False), metavar="[FILE]")
@shared.path("--example", help=marked("Write a notebook to start from: .xlsx or .csv."))
@shared.choice(
    "--only",
    "calls",
    "cards",
    help=marked("Judge only the calls and the trump, or only the cards."),
)
@shared.sample(marked("Layouts of the hidden hands to try each card on. Default: 6k."))
@shared.table
@shared.player
@shared.strategy(
    "--bidder", marked("How the seat judged and its partner bid. Default: tuned+customary.")
)
@shared.strategy("--opponents", marked("How its opponents bid. Default: customary."))
@shared.house_rules
@shared.machine
@shared.checkpoint
@shared.output(
    marked("Also save a page that shows each deal (.html), or .json, .csv, .xlsx, .parquet, .md.")
)
def review(format: Text, save: Text, **options: Text) -> None:
    from fouine_sim import api

    check_save(save, "review")
    show(api.review(**options), format, save)
