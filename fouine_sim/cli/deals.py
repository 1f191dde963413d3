"""The commands that deal with single deals: solve, simulate and replay."""

import click

from fouine_sim.cli import shared
from fouine_sim.cli.shared import Typed
from fouine_sim.language import marked


@shared.command(
    marked("""Find the points with all cards face up.

\b
A DEAL is PBN, whole or as an ending with fewer cards in each hand:
  fouine-sim solve "N:Q97.AK6..J965 AT.Q87.65.KQ8 K65.JT9.AK8.7 J8.5.QJT97.AT"
  fouine-sim solve "N:KJ..5. QT...T 5..A.9 97.9.." --declarer S --trump D --leader W
""")
)
@shared.argument("deals", nargs=-1, metavar="[DEAL]")
@shared.path("--file", help=marked("Solve each deal of this file: PBN, or DEAL DECLARER TRUMP."))
@shared.option("--declarer", "N|E|S|W", marked("Whose team's points are counted. Default: N."))
@shared.option("--trump", "S|H|D|C", marked("Default: the declarer's best suit."))
@shared.option("--leader", "N|E|S|W", marked("Who is on lead. Default: the declarer."))
@shared.flag("--leads", marked("Also give the value of each lead."))
@shared.flag("--tricks", marked("Count tricks, not points."))
@shared.machine
@shared.checkpoint
@shared.output()
def solve(typed: Typed) -> None:
    from fouine_sim.commands.solve.settings import SolveSettings
    from fouine_sim.commands.solve.study import solve
    from fouine_sim.report.result import Result

    shared.check_output(typed, "solve")
    words = shared.words(typed, "deals")
    deals = words if all(":" in each for each in words) else [" ".join(words)]
    shared.show(Result(solve(SolveSettings.read({**typed, "deals": deals}))), typed)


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
    cls=shared.Option,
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
def simulate(typed: Typed) -> None:
    from fouine_sim.commands.simulate.settings import SimulateSettings
    from fouine_sim.commands.simulate.study import simulate
    from fouine_sim.report.result import Result

    shared.show(Result(simulate(SimulateSettings.read(typed))), typed)


@shared.command(
    marked("""Show a logged deal, call by call and trick by trick.

Without --deal, it checks every deal against the rules, and shows the first.
""")
)
@shared.argument("log", type=click.Path(readable=False))
@shared.option("--deal", "N[,N]...", marked("Check and show only these deals."))
@shared.output()
def replay(typed: Typed) -> None:
    from fouine_sim import api

    shared.check_output(typed, "replay")
    deal = None if typed["deal"] is None else str(typed["deal"])
    shared.show(api.replay(str(typed["log"]), deal=deal), typed)
