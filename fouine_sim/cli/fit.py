"""The options of fit."""

import click

from fouine_sim.cli import shared
from fouine_sim.cli.answers import show
from fouine_sim.cli.shared import Text
from fouine_sim.language import marked


@shared.command(
    marked("""Learn how your table bids, from its notebook.

\b
It writes a card, for --table in the other commands:
  fouine-sim fit friday.xlsx --me Anne --out friday.toml
""")
)
@shared.argument("notebook", required=False, type=click.Path(readable=False), metavar="FILE")
@shared.needed_out("table.toml", metavar="CARD.toml", help=marked("Where to write the card."))
@shared.option(
    "--me", "NAME", marked("Whose calls to leave out. Default: those of the only known hand.")
)
@shared.seed
@shared.house_rules
@shared.machine
@shared.printed_as
def fit(format: Text, **options: Text) -> None:
    from fouine_sim import api

    show(api.fit(**options), format)
