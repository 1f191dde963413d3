"""The options of strategies."""

import logging

from fouine_sim.cli import shared, streams
from fouine_sim.cli.answers import check_save, show
from fouine_sim.cli.shared import Text
from fouine_sim.errors import InputError
from fouine_sim.language import marked, tr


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
def strategies(name: Text, check: Text, format: Text, save: Text, **options: Text) -> None:
    from fouine_sim import api
    from fouine_sim.commands.strategies.command import card_of, save_card
    from fouine_sim.commands.strategies.settings import note_only_for_check

    if name is None:
        check_save(save, "strategies")
        return show(api.strategies(check=check, **options), format, save)
    if check:
        raise InputError(tr("Give a NAME to print, or --check NAME, but not both."))
    note_only_for_check(**options)
    if format not in (None, "table"):
        logging.getLogger("fouine_sim").warning(
            tr("--format is ignored with a NAME: a card is always TOML.")
        )
    if save is None:
        return streams.show(card_of(name))
    save_card(card_of(name), save)
