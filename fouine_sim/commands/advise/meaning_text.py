"""What advise takes the reader's hand and the earlier calls to be, in words."""

from fouine_sim.analysis.assumptions import calls_in_words
from fouine_sim.findings import Findings, Row
from fouine_sim.hands.notation import shown
from fouine_sim.language import marked, tr, tr_n
from fouine_sim.report.deals import calls_so_far
from fouine_sim.report.names import bidder_name
from fouine_sim.report.sentences import sentences

CALLS_OF = {
    "partner": marked("Partner’s {calls}"),
    "left": marked("The {calls} on your left"),
    "right": marked("The {calls} on your right"),
}
# A void is worth a word when so many of the hands have one. Of all hands, about 8% do.
OFTEN_VOID = 0.25


def situation(found: Findings) -> str:
    """Whose call is whose follows from the order alone, so the reader should check it."""
    run, auction = found.run, calls_so_far(found)
    said = tr("You hold {hand}.", hand=shown.cards(run["hand"]))
    if run["score"]:
        us, them = run["score"]
        said = tr(
            "You hold {hand}, at {us} to {them}.", hand=shown.cards(run["hand"]), us=us, them=them
        )
    own = auction.calls_of((auction.declarer or 0) if auction.is_over else auction.seat)
    if not own:
        return said
    return sentences(
        said, tr("By the order of the calls, yours was {calls}.", calls=calls_in_words(own))
    )


def bids_shown(found: Findings) -> str:
    """For the seats that have bid."""
    rows = found.rows.get("meanings", ())
    return sentences(*(_meaning(row) for row in rows if row["calls"] != "pass"))


def meanings(found: Findings) -> list[str]:
    """For every seat that has called, and with whose bidding it is read."""
    lines = []
    for row in found.rows.get("meanings", ()):
        said = [_meaning(row), tr("The averages are {mean_trumps:.1f} and {mean_aces:.1f}.", **row)]
        if row["void_rate"] >= OFTEN_VOID:
            said.append(tr("There is a void in {void_rate:.0%} of these hands.", **row))
        if row["read_as"]:
            said.append(tr("That follows {bidder}.", bidder=bidder_name(row["read_as"])))
        lines.append(sentences(*said))
    return lines


def _meaning(row: Row) -> str:
    most = row["most_aces"]
    aces = tr_n("{span} ace", "{span} aces", most, span=_span(row["least_aces"], most))
    return tr(
        marked("{calls} mostly shows {trumps} trumps and {aces}.")
        if row["read_as"]
        else marked("{calls} shows, at a guess, {trumps} trumps and {aces}."),
        calls=tr(CALLS_OF[row["seat"]], calls=calls_in_words(row["calls"].split(","))),
        trumps=_span(row["least_trumps"], row["most_trumps"]),
        aces=aces if most else tr("no ace"),
    )


def _span(least: int, most: int) -> str:
    if least == most:
        return str(most)
    if least + 1 == most:
        return tr("{least} or {most}", least=least, most=most)
    return tr("{least} to {most}", least=least, most=most)
