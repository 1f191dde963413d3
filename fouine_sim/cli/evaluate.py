"""The options of evaluate."""

from fouine_sim.cli import shared
from fouine_sim.cli.answers import check_save, show
from fouine_sim.cli.shared import Text, Words
from fouine_sim.language import marked


@shared.command(
    marked("""See how hands score against their bids, and what to bid instead.

\b
A HAND is one of these. With none, every class but any is shown.
  a class        one-ace, two-aces, three-aces, no-ace, five-and-void,
                 raise-to-55, raise-to-60, any
  ten cards      "AS KS 10S 9S 5S AH 7H QD 8D 6D" or AKT95.A7.Q86.
  an expression  "trumps >= 5 and trump_has(A) and voids == 0"
""")
)
@shared.hand_question
@shared.precision
@shared.flag("--full", marked("Print every table, not only the answer."))
@shared.output(shared.CHARTS)
def evaluate(hands: Words, format: Text, save: Text, **options: Text) -> None:
    from fouine_sim import api

    check_save(save, "evaluate")
    show(api.evaluate(*hands, **options), format, save)
