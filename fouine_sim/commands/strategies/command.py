"""Running strategies, and its record."""

import logging

from fouine_sim import catalog
from fouine_sim.catalog.wording import starter
from fouine_sim.commands.strategies import text
from fouine_sim.commands.strategies.settings import CheckSettings
from fouine_sim.commands.strategies.study import check, listing
from fouine_sim.errors import InputError
from fouine_sim.files import writing
from fouine_sim.language import tr
from fouine_sim.report.command import Command
from fouine_sim.report.result import Result

log = logging.getLogger("fouine_sim")

COMMAND = Command("strategies", tables=("strategies", "checks"), text=text.strategies)


def run(settings: CheckSettings | None) -> Result:
    """With nothing to check, it lists the built-ins."""
    return Result(listing() if settings is None else check(settings), COMMAND)


def card_of(name: str) -> str:
    """A bidder as a card to start from."""
    return starter(catalog.strategy(name))


def save_card(text: str, out: str) -> None:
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
