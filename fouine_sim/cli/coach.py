"""The options of coach."""

from fouine_sim.cli import shared
from fouine_sim.cli.answers import show
from fouine_sim.cli.shared import Text
from fouine_sim.language import marked


@shared.command(
    marked("""Make a page to play on, with a tutor and advice, offline.

\b
Each table takes a few minutes. As one file, a web app, or for your own table:
  fouine-sim coach --out coach.html
  fouine-sim coach --out coach/
  fouine-sim coach --out ours.html --bidder mine.toml --opponents bold
""")
)
@shared.needed_out(
    "coach.html", metavar="FILE", help=marked("A .html file, or a folder for a web app.")
)
@shared.sample(marked("Deals to fit the figures to, as in 500k. Default: 2M."))
@shared.table
@shared.player
@shared.strategy("--bidder", marked("How your partner bids. Default: a choice on the page."))
@shared.strategy("--opponents", marked("How their side bids. Default: as --bidder."))
@shared.house_rules
@shared.machine
@shared.printed_as
def coach(out: str, format: Text, **options: Text) -> None:
    from fouine_sim import api

    show(api.coach(out, **options), format)
