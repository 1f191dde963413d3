"""The options of advise."""

import re

from fouine_sim.cli import shared
from fouine_sim.cli.answers import check_save, show
from fouine_sim.cli.shared import Text, Words
from fouine_sim.errors import InputError, quoted
from fouine_sim.language import marked, tr


@shared.command(
    marked("""Find what to call, which trump to name, or which card to play.

\b
For example:
  fouine-sim advise "AS KS 10S 9S 5S AH 7H QD 8D 6D" --after 50,pass
  fouine-sim advise AKT95.A7.Q86. --after 60,pass,pass,pass
  fouine-sim advise AKT95.A7.Q86. --after 60,pass,pass,pass --trump S --played none
""")
)
@shared.argument("hand", nargs=-1, required=True, metavar="HAND")
@shared.after
@shared.option("--score", "US,THEM", marked("Rank calls by the chance of winning the match."))
@shared.option(
    "--played",
    "CARDS",
    marked(
        "Advise on a card: every card so far, in order, or none. "
        "HAND is then the cards dealt or those still held, and --after the whole auction."
    ),
)
@shared.option("--trump", "S|H|D|C", marked("The trump that was named, with --played."))
@shared.option("--seat", "N|E|S|W", marked("Where you sit, with --played."))
@shared.option("--dealer", "N|E|S|W", marked("Who dealt, with --played."))
@shared.flag("--full", marked("Print every call or card, not only those worth weighing."))
@shared.sample(
    marked("Deals to try each call on, as in 500k or 1e6. Default: 40k, or 10k with --score.")
)
@shared.table
@shared.player
@shared.strategy("--bidder", marked("How your side bids, if not as --table says."))
@shared.strategy("--opponents", marked("How their side bids, if not as --table says."))
@shared.house_rules
@shared.machine
@shared.checkpoint
@shared.output()
def advise(hand: Words, format: Text, save: Text, **options: Text) -> None:
    from fouine_sim import api

    check_save(save, "advise")
    # In --after 50 pass, the pass lands among the cards. A 65 there may be a suit's 6 and 5.
    if re.fullmatch(r"(?i)passe?|[5-9]0|55|100", hand[-1]):
        raise InputError(
            tr(
                "{text} is a call, not a card. Join the calls with commas, as in --after 50,pass.",
                text=quoted(hand[-1]),
            )
        )
    show(api.advise(" ".join(hand), **options), format, save)
