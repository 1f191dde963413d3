"""The commands that ask about hands: evaluate, calibrate and advise."""

import logging
import re
from pathlib import Path

from fouine_sim.cli import shared
from fouine_sim.cli.shared import Typed
from fouine_sim.errors import InputError, quoted
from fouine_sim.language import marked, tr

after = shared.option(
    "--after",
    "CALLS",
    marked("Every call so far, from the dealer's left, as in 50,pass. With none, you speak first."),
)
hand_question = shared.together(
    shared.argument("hands", nargs=-1, metavar="[HAND]..."),
    shared.option("--bid", "50,55,60", marked("The bids to judge. Default: each usual bid.")),
    shared.choice(
        "--setting",
        *("declare", "auction", "both"),
        help=marked("Just play the hand, or bid it at a real table. Default: both."),
    ),
    shared.option("--by", "EXPR", marked("A row for each value, as in --by longest.")),
    shared.option("--trump", "S|H|D|C", marked("Your trump. Default: your best suit.")),
    shared.option("--partner", "HAND", marked('What partner holds, as in "trumps >= 3".')),
    shared.path("--classes", help=marked("Your own classes, in TOML, CSV or .xlsx.")),
    after,
    shared.sample(marked("Deals a row, as in 2M, 500k or 1e6. Default: 1M.")),
    shared.player,
    shared.bidders,
    shared.house_rules,
    shared.machine,
    shared.checkpoint,
)


@shared.command(
    marked("""See whether a hand's bid is its best call.

\b
A HAND is one of these. With none, every class but any is shown.
  a class        one-ace, two-aces, three-aces, no-ace, five-and-void,
                 raise-to-55, raise-to-60, any
  ten cards      "AS KS 10S 9S 5S AH 7H QD 8D 6D" or AKT95.A7.Q86.
  an expression  "trumps >= 5 and trump_has(A) and voids == 0"
""")
)
@hand_question
@shared.precision
@shared.flag("--full", marked("Print every table, not only the verdicts."))
@shared.output(shared.CHARTS)
def evaluate(typed: Typed) -> None:
    from fouine_sim.commands.evaluate.settings import EvaluateSettings
    from fouine_sim.commands.evaluate.study import evaluate
    from fouine_sim.report.result import Result

    shared.check_output(typed, "evaluate")
    shared.show(Result(evaluate(EvaluateSettings.read(typed))), typed)


@shared.command(
    marked("""Chart how high each kind of hand can bid.

Writes report.html, and each chart as PNG, SVG and CSV. HAND is as for evaluate.
""")
)
@shared.needed_out("report", metavar="DIR", help=marked("The folder for the report."))
@shared.path(
    "--from", "saved", help=marked("Draw again from a saved run.json, without simulating.")
)
@hand_question
@shared.printed_as
def calibrate(typed: Typed) -> None:
    from fouine_sim import api

    out, saved = str(typed["out"]), typed["saved"]
    if saved is None:
        shared.show(api.calibration(typed), typed)
    elif any(value for name, value in typed.items() if name not in ("out", "saved", "format")):
        raise InputError(
            tr("--from draws a saved run as it was. Drop the other hands and options.")
        )
    else:
        shared.show(api.redraw(str(saved), out), typed)
    notice = tr("Open {page} in a browser.", page=Path(out) / "report.html")
    logging.getLogger("fouine_sim").info("\n%s", notice)


@shared.command(
    marked("""Find what to call with ten cards, or which card to play.

\b
For example:
  fouine-sim advise "AS KS 10S 9S 5S AH 7H QD 8D 6D" --after 50,pass
  fouine-sim advise AKT95.A7.Q86. --after 60,pass,pass,pass --trump S --played none
""")
)
@shared.argument("hand", nargs=-1, required=True, metavar="HAND")
@after
@shared.option("--score", "US,THEM", marked("Rank calls by the chance of winning the match."))
@shared.option(
    "--played",
    "CARDS",
    marked(
        "Advise on a card: every card so far, in order, or none. "
        "HAND is then the ten cards dealt, and --after the whole auction."
    ),
)
@shared.option("--trump", "S|H|D|C", marked("The trump that was named, with --played."))
@shared.option("--seat", "N|E|S|W", marked("Where you sit, with --played."))
@shared.option("--dealer", "N|E|S|W", marked("Who dealt, with --played."))
@shared.sample(
    marked("Deals to try each call on, as in 500k or 1e6. Default: 40k, or 10k with --score.")
)
@shared.player
@shared.strategy("--bidder", marked("How your side bids. Default: tuned."))
@shared.strategy("--opponents", marked("How their side bids. Default: customary."))
@shared.house_rules
@shared.machine
@shared.checkpoint
@shared.output()
def advise(typed: Typed) -> None:
    from fouine_sim import api

    shared.check_output(typed, "advise")
    words = shared.words(typed, "hand")
    # In --after 50 pass, the pass lands among the cards. A 65 there may be a suit's 6 and 5.
    if re.fullmatch(r"(?i)passe?|[5-9]0|55|100", words[-1]):
        raise InputError(
            tr(
                "{text} is a call, not a card. Join the calls with commas, as in --after 50,pass.",
                text=quoted(words[-1]),
            )
        )
    shared.show(api.advice({**typed, "hand": " ".join(words)}), typed)
