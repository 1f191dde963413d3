"""Why one choice beats another, in a sentence or two."""

from collections.abc import Sequence
from typing import NamedTuple

from fouine_sim.analysis.endings import ALL_PASS, THEY_FAIL, THEY_MAKE, WE_FAIL, WE_MAKE
from fouine_sim.findings import Row
from fouine_sim.language import marked, numerals, tr
from fouine_sim.report.names import card_name
from fouine_sim.report.numbers import whole_percent
from fouine_sim.report.sentences import listed, sentences

# One ending is reason enough if it accounts for this share of all that differs.
ENOUGH = 0.8
OFTEN = 0.5
ENDINGS = {
    WE_MAKE: marked("your side makes its contract {rate} of the time"),
    WE_FAIL: marked("your side fails its contract {rate} of the time"),
    THEY_MAKE: marked("they make their contract {rate} of the time"),
    THEY_FAIL: marked("they fail their contract {rate} of the time"),
    ALL_PASS: marked("nobody plays {rate} of the time"),
}


class Choice(NamedTuple):
    name: str  # as in "a pass" or "60 in spades"
    endings: Sequence[Row]  # its five rows of a table `endings`

    @property
    def worth(self) -> float:
        return sum(row["worth"] for row in self.endings)


def deciding_endings(better: Choice, worse: Choice, even: float = 0) -> list[int]:
    """The places of the one or two endings that account for most of the difference.

    Each counts by how far it leaves us from `even`, which changes the parts but not their sum.
    """
    pairs = zip(better.endings, worse.endings, strict=True)
    gaps = [
        abs(ours["worth"] - theirs["worth"] - even * (ours["share"] - theirs["share"]))
        for ours, theirs in pairs
    ]
    first, second, *_ = sorted(range(len(gaps)), key=lambda place: -gaps[place])
    # One side's making and failing tell the same story.
    is_told = first // 2 == second // 2 or gaps[first] >= ENOUGH * sum(gaps)
    return [first] if is_told else [first, second]


def call_reason(better: Choice, worse: Choice, *, by_match: bool) -> str:
    """A sentence for each choice, with the deciding endings that are likely or likelier with it."""
    places, said = deciding_endings(better, worse, 0.5 if by_match else 0), []
    for own, other in ((better, worse), (worse, better)):
        likely = [
            n for n in places if own.endings[n]["share"] > min(other.endings[n]["share"], OFTEN)
        ]
        rows = [own.endings[place] for place in likely or places[:1]]
        how = listed([tr(ENDINGS[row["ending"]], rate=whole_percent(row["share"])) for row in rows])
        worth = _worth(own.worth, other.worth, by_match)
        said.append(
            tr("With {choice}, {endings}: {worth}.", choice=own.name, endings=how, worth=worth)
        )
    return sentences(*said)


def _worth(worth: float, other: float, by_match: bool) -> str:
    """With a decimal, if two choices would else look alike."""
    scale = 100 if by_match else 1
    digits = int(abs(worth - other) * scale < 3)
    figure = numerals(f"{abs(worth):.{digits}{'%' if by_match else 'f'}}")
    if by_match:
        return tr("your chance of the match is {chance}", chance=figure)
    if worth < 0:
        return tr("on average you end the deal {points} behind", points=figure)
    return tr("on average you end the deal {points} ahead", points=figure)


def card_reason(
    names: tuple[str, str], rates: tuple[float, float], turns_on: str | None, *, we_declare: bool
) -> str:
    """Of the better choice and the worse. `rates` are how often the contract is then made."""
    first, second = map(whole_percent, rates)
    blanks = {"better": names[0], "worse": names[1], "first": first, "second": second}
    if first == second:
        message = marked("Either way, the contract is made {first} of the time.")
    elif we_declare:
        message = marked(
            "With {better} your side makes its contract {first} of the time, "
            "and with {worse} {second}."
        )
    else:
        message = marked(
            "With {better} they make their contract {first} of the time, and with {worse} {second}."
        )
    return sentences(
        tr(message, **blanks), _at_stake(card_name(turns_on), *names) if turns_on else ""
    )


def _at_stake(card: str, better: str, worse: str) -> str:
    if card == better:
        return tr("Played now, the {card} more often ends in your side’s tricks.", card=card)
    if card == worse:
        return tr("Kept for later, the {card} more often ends in your side’s tricks.", card=card)
    return tr(
        "Over the rest of the deal, {better} more often wins your side the {card}.",
        better=better,
        card=card,
    )
