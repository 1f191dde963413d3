"""The options of optimize."""

from fouine_sim.cli import shared
from fouine_sim.cli.answers import show
from fouine_sim.cli.shared import Text
from fouine_sim.language import marked


@shared.command(
    marked("""Search for the best short bidding card.

It takes a few minutes. Ctrl-C keeps the best card so far.
""")
)
@shared.needed_out("best.toml", metavar="CARD.toml", help=marked("Where to write the card."))
@shared.table
@shared.strategy("--against", marked("Find the best reply to this bidder alone."))
@shared.strategy("--start", marked("Improve this card."))
@shared.option("--max-rules", "N", marked("Keep the card this short. Default: 6."))
@shared.sample(
    marked(
        "Deals to search on, and as many fresh ones to measure on, as in 2M. Default: about 500k."
    )
)
@shared.player
@shared.house_rules
@shared.machine
@shared.checkpoint
@shared.printed_as
def optimize(format: Text, **options: Text) -> None:
    from fouine_sim import api

    show(api.optimize(**options), format)
