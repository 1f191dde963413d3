"""The findings of advise, once the auction is won."""

from fouine_sim.commands.advise.text import meaning, own_calls
from fouine_sim.findings import Findings, Row
from fouine_sim.hands.notation import shown
from fouine_sim.language import tr, tr_n
from fouine_sim.report.blocks import Block, Table
from fouine_sim.report.deals import calls_so_far
from fouine_sim.report.footer import footer
from fouine_sim.report.names import suit_name
from fouine_sim.report.numbers import amount, percent
from fouine_sim.report.sentences import sentences


def trump_advice(found: Findings) -> list[Block]:
    run, trumps, auction = found.run, found.rows["trumps"], calls_so_far(found)
    rates = ("win_rate", "make_rate") if run["score"] else ("make_rate",)
    headings = [tr("Trump"), *([tr("Wins the\nmatch")] if run["score"] else [])]
    cells = [
        [
            suit_name(row["trump"]),
            *(percent(row, name) for name in rates),
            amount(row, "mean_score"),
        ]
        for row in trumps
    ]
    sample = tr_n(
        "Every trump is tried on the same {n:,} deal, seed {seed}.",
        "Every trump is tried on the same {n:,} deals, seed {seed}.",
        trumps[0]["deals"],
        seed=run["seed"],
    )
    return [
        _opening(trumps),
        own_calls(auction, auction.declarer or 0),
        [meaning(row) for row in found.rows.get("meanings", ())],
        tr("Your hand: {hand}", hand=shown.cards(run["hand"])),
        Table([*headings, tr("Makes it"), tr("Your team\nscores")], cells),
        footer(found, sample),
    ]


def _opening(trumps: list[Row]) -> str:
    best, close = trumps[0], [suit_name(row["trump"]) for row in trumps if row["too_close"]]
    return sentences(
        tr(
            "Name {suit}: you then make your {bid} {rate} of the time.",
            suit=suit_name(best["trump"]),
            bid=best["call"],
            rate=percent(best, "make_rate"),
        ),
        tr("Too close to separate from it: {calls}.", calls=", ".join(close)) if close else "",
    )
