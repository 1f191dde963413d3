"""The commands that ask about strategies: compare, optimize, audit and strategies."""

import logging

from fouine_sim.cli import shared, streams
from fouine_sim.cli.shared import Typed
from fouine_sim.errors import InputError
from fouine_sim.language import marked, tr

log = logging.getLogger("fouine_sim")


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
@shared.sample(marked("Duplicate deals for each pair, as in 2M, 500k or 1e6. Default: 1M."))
@shared.precision
@shared.player
@shared.strategy("--bidder", marked("How both sides bid, with --card-play. Default: customary."))
@shared.house_rules
@shared.machine
@shared.checkpoint
@shared.output(shared.CHARTS)
def compare(typed: Typed) -> None:
    from fouine_sim.commands.compare.settings import CompareSettings
    from fouine_sim.commands.compare.study import compare
    from fouine_sim.report.result import Result

    shared.check_output(typed, "compare")
    shared.show(Result(compare(CompareSettings.read(typed))), typed)


@shared.command(
    marked("""Search for the best short bidding card.

It takes a few minutes. Ctrl-C keeps the best card so far.
""")
)
@shared.needed_out("best.toml", metavar="CARD.toml", help=marked("Where to write the card."))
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
def optimize(typed: Typed) -> None:
    from fouine_sim.commands.optimize.settings import OptimizeSettings
    from fouine_sim.commands.optimize.study import optimize
    from fouine_sim.report.result import Result

    shared.show(Result(optimize(OptimizeSettings.read(typed))), typed)


@shared.command(
    marked("""Find where a way of bidding loses points, and mend it.

\b
BIDDER is a built-in, a card.toml or file.py:function. It takes a minute or two.
  fouine-sim audit customary
  fouine-sim audit mine.toml --opponents customary --out mended.toml
""")
)
@shared.argument("bidder", shell_complete=shared.strategy_names)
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
def audit(typed: Typed) -> None:
    from fouine_sim.commands.audit.settings import AuditSettings
    from fouine_sim.commands.audit.study import audit
    from fouine_sim.report.result import Result, check_out

    settings = AuditSettings.read(typed)
    if settings.out is not None:
        check_out(settings.out, "audit")
    shared.show(Result(audit(settings)), {**typed, "save": settings.out})


@shared.command(
    marked("""List the bidders and players, or check your own.

\b
With the NAME of a bidder, print it as a card to start from:
  fouine-sim strategies cautious --out mine.toml
""")
)
@shared.argument("name", required=False, shell_complete=shared.strategy_names)
@shared.strategy("--check", marked("Test that this strategy is legal and repeatable, and time it."))
@shared.sample(marked("Deals for --check, as in 500k."))
@shared.machine
@shared.output(
    marked("Also save the result: .json, .csv, .xlsx, .parquet, .md or .txt; with NAME, .toml.")
)
def strategies(typed: Typed) -> None:
    from fouine_sim.commands.strategies.settings import note_only_for_check
    from fouine_sim.commands.strategies.study import strategies
    from fouine_sim.report.result import Result

    if typed["name"] is None:
        shared.check_output(typed, "strategies")
        return shared.show(Result(strategies(typed)), typed)
    if typed["check"]:
        raise InputError(tr("Give a NAME to print, or --check NAME, but not both."))
    note_only_for_check(typed)
    if typed["format"] not in (None, "table"):
        log.warning(tr("--format is ignored with a NAME: a card is always TOML."))
    _give_card(str(typed["name"]), None if typed["save"] is None else str(typed["save"]))


def _give_card(name: str, out: str | None) -> None:
    from fouine_sim import catalog
    from fouine_sim.catalog.wording import starter
    from fouine_sim.files import writing

    text = starter(catalog.strategy(name))
    if out is None:
        return streams.show(text)
    if writing.check_writable(out).exists():
        raise InputError(
            tr("{path} exists, and may hold your own rules. Name a new file.", path=out)
        )
    writing.write(out, text)
    log.info(tr("Wrote {path}. Open it in any text editor.", path=out))
    if not out.lower().endswith(".toml"):
        log.warning(
            tr("{path} holds a card as plain text, whatever its name. End it in .toml.", path=out)
        )
