"""The options of audit."""

from fouine_sim.cli import shared
from fouine_sim.cli.answers import announce, show, shown_if_unsaved
from fouine_sim.cli.shared import Text
from fouine_sim.language import marked


@shared.command(
    marked("""Find where a way of bidding loses points, and mend it.

\b
BIDDER is a built-in, a card.toml or file.py:function. It takes a minute or two.
  fouine-sim audit customary
  fouine-sim audit mine.toml --opponents customary --out mended.toml
""")
)
@shared.argument("bidder", shell_complete=shared.strategy_names)
@shared.table
@shared.strategy("--opponents", marked("Judge its habits against these. Default: BIDDER."))
@shared.strategy("--partner-bidder", marked("How its partner bids. Default: BIDDER."))
@shared.sample(
    marked("Scales the whole effort, as in 200k. Default: 2M, or fewer for slow players.")
)
@shared.player
@shared.house_rules
@shared.machine
@shared.checkpoint
@shared.printed_as
@shared.path(
    "--out",
    help=marked(
        "A .toml for the card with the mending rules added, or a .png or .svg for a chart. "
        "Or save the result: .json, .csv, .xlsx, .parquet, .md or .txt."
    ),
)
def audit(bidder: str, out: Text, format: Text, **options: Text) -> None:
    from fouine_sim import api

    with shown_if_unsaved(format):
        result = api.audit(bidder, out=out, **options)
    announce(out)
    show(result, format)
