"""The findings of advise, once the auction is won."""

from fouine_sim.commands.advise.text import closing
from fouine_sim.findings import Findings, Row
from fouine_sim.language import tr
from fouine_sim.report.blocks import Block, Table
from fouine_sim.report.names import suit_name
from fouine_sim.report.numbers import amount, percent, rough_percent
from fouine_sim.report.reasons import card_reason
from fouine_sim.report.sentences import sentences


def trump_advice(found: Findings) -> list[Block]:
    trumps, by_match = found.rows["trumps"], bool(found.run["score"])
    cells = [
        [
            suit_name(row["trump"]),
            percent(row, "win_rate") if by_match else amount(row, "mean_score"),
            rough_percent(row, "make_rate"),
        ]
        for row in trumps
    ]
    worth = tr("Wins the match") if by_match else tr("Your side scores")
    return [
        _opening(trumps),
        Table([tr("Trump"), worth, tr("Makes it")], cells),
        *closing(found, trumps),
    ]


def _opening(trumps: list[Row]) -> str:
    (best, other), close = (
        trumps[:2],
        [suit_name(row["trump"]) for row in trumps if row["too_close"]],
    )
    names = suit_name(best["trump"]), suit_name(other["trump"])
    return sentences(
        tr("Name {suit}.", suit=names[0]),
        card_reason(names, (best["make_rate"], other["make_rate"]), None, we_declare=True),
        tr("Too close to tell from it: {calls}.", calls=", ".join(close)) if close else "",
    )
