"""The options of solve."""

from fouine_sim.cli import shared
from fouine_sim.cli.answers import check_save, show
from fouine_sim.cli.shared import Text, Words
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
def solve(deals: Words, format: Text, save: Text, **options: Text) -> None:
    from fouine_sim import api

    check_save(save, "solve")
    # A deal without quotes comes as several words.
    whole = deals if all(":" in each for each in deals) else [" ".join(deals)]
    show(api.solve(*whole, **options), format, save)
