"""The options of calibrate."""

import logging
from pathlib import Path

from fouine_sim.cli import shared
from fouine_sim.cli.answers import show
from fouine_sim.cli.shared import Text, Words
from fouine_sim.errors import InputError
from fouine_sim.language import marked, tr


@shared.command(
    marked("""Chart how high each kind of hand can bid.

Writes report.html, and each chart as PNG, SVG and CSV. HAND is as for evaluate.
""")
)
@shared.needed_out("report", metavar="DIR", help=marked("The folder for the report."))
@shared.path(
    "--from", "saved", help=marked("Draw again from a saved run.json, without simulating.")
)
@shared.hand_question
@shared.printed_as
def calibrate(hands: Words, out: str, saved: Text, format: Text, **options: Text) -> None:
    from fouine_sim import api

    if saved is None:
        show(api.calibrate(*hands, out=out, **options), format)
    elif hands or any(options.values()):
        raise InputError(
            tr("--from draws a saved run as it was. Drop the other hands and options.")
        )
    else:
        show(api.redraw(saved, out), format)
    notice = tr("Open {page} in a browser.", page=Path(out) / "report.html")
    logging.getLogger("fouine_sim").info("\n%s", notice)
