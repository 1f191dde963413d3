"""The options of compare."""

from fouine_sim.cli import shared
from fouine_sim.cli.answers import check_save, show
from fouine_sim.cli.shared import Text, Words
from fouine_sim.language import marked


@shared.command(
    marked("""Settle which bidder, or player, is better.

\b
Each is a built-in, a card.toml or file.py:function. For example:
  fouine-sim compare fighter customary --matches 10k
  fouine-sim compare --card-play expert club
  fouine-sim compare mine.toml --vary base=30:45 --against customary
""")
)
@shared.argument("strategies", nargs=-1, metavar="A [B]...", shell_complete=shared.strategy_names)
@shared.flag("--card-play", marked("Compare players, not bidders."))
@shared.table
@shared.strategy("--against", marked("Each strategy meets this one alone."))
@shared.option(
    "--vary",
    "NAME=VALUES",
    marked(
        "Try the first card with each value of one of its [numbers]: base=30:45, "
        "base=30:45:5 or base=30,35,40."
    ),
)
@shared.option(
    "--matches",
    "N",
    marked(
        "Also play this many whole matches, in pairs. Default: 10k if the scoring rule or a "
        "strategy reads the score (fewer for slow players), else 0."
    ),
)
@shared.flag("--full", marked("Print every table, not only the answer."))
@shared.sample(marked("Duplicate deals for each pair, as in 2M, 500k or 1e6. Default: 1M."))
@shared.precision
@shared.player
@shared.strategy("--bidder", marked("How both sides bid, with --card-play. Default: customary."))
@shared.house_rules
@shared.machine
@shared.checkpoint
@shared.output(shared.CHARTS)
def compare(strategies: Words, format: Text, save: Text, **options: Text) -> None:
    from fouine_sim import api

    check_save(save, "compare")
    show(api.compare(*strategies, **options), format, save)
