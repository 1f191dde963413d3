"""Running advise, and its record."""

from fouine_sim.commands.advise.card_settings import CardSettings
from fouine_sim.commands.advise.card_study import advise_a_card
from fouine_sim.commands.advise.card_text import card_advice
from fouine_sim.commands.advise.settings import AdviseSettings
from fouine_sim.commands.advise.study import BY_CUSTOM, advise
from fouine_sim.commands.advise.text import advice
from fouine_sim.commands.advise.trump_text import trump_advice
from fouine_sim.findings import Findings
from fouine_sim.report.blocks import Block
from fouine_sim.report.command import Command
from fouine_sim.report.result import Result


def _text(found: Findings) -> list[Block]:
    if "cards" in found.rows:
        return card_advice(found)
    return advice(found) if found.rows.keys() & {"calls", "by_custom"} else trump_advice(found)


COMMAND = Command("advise", tables=(*BY_CUSTOM, "cards", *BY_CUSTOM.values()), text=_text)


def run(settings: AdviseSettings | CardSettings) -> Result:
    found = advise_a_card(settings) if isinstance(settings, CardSettings) else advise(settings)
    return Result(found, COMMAND)
