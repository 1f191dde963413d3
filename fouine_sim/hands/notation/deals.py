"""One deal or ending, from its PBN."""

import re
from collections.abc import Sequence

from fouine_sim.errors import InputError, quoted
from fouine_sim.game.bits import count
from fouine_sim.game.cards import DECK, HAND_SIZE, Cards
from fouine_sim.hands.notation.cards import cards_shown, parse_cards, parse_seat, tidy
from fouine_sim.language import marked, tr, tr_n

EXAMPLE = "N:Q97.AK6..J965 AT.Q87.65.KQ8 K65.JT9.AK8.7 J8.5.QJT97.AT"
HAND_OF = (
    marked("in North's hand {hand}: {cause}"),
    marked("in East's hand {hand}: {cause}"),
    marked("in South's hand {hand}: {cause}"),
    marked("in West's hand {hand}: {cause}"),
)


def parse_deal(text: str, *, ending: bool = False) -> tuple[Cards, ...]:
    """The four hands, from North round to West. An ending may have fewer than ten cards each."""
    first, colon, rest = tidy(text).strip('"').partition(":")
    words = words_of(rest)
    if not colon or len(words) != 4 or not all("." in word or word == "-" for word in words):
        raise InputError(
            tr(
                "{text} is not a deal. Write the first seat, a colon and four hands, "
                'as in "{example}".',
                text=quoted(text),
                example=EXAMPLE,
            )
        )
    if re.search("[234]", rest) and any(len(re.findall(r"10|\w", word)) == 13 for word in words):
        raise InputError(
            tr(
                "this is a bridge deal, with thirteen cards to a hand. La Fouine has ten, "
                "from a deck with no 2, 3 or 4. Deal again with those forty cards."
            )
        )
    hands, dealt, start = [0] * 4, 0, parse_seat(first)
    for step, word in enumerate(words):
        seat = (start + step) % 4
        try:
            hands[seat] = 0 if word == "-" else parse_cards(word)
        except InputError as error:
            raise InputError(tr(HAND_OF[seat], hand=quoted(word), cause=error)) from None
        if twice := dealt & hands[seat]:
            raise InputError(
                tr("{cards} is dealt twice. Each card comes once.", cards=cards_shown(twice))
            )
        dealt |= hands[seat]
    sizes = [count(hand) for hand in hands]
    if "-" in words:
        if sorted(sizes) != [0, HAND_SIZE, HAND_SIZE, HAND_SIZE]:
            raise InputError(
                tr('"-" can stand for one hand only, beside three of ten cards. Write it out.')
            )
        hands[sizes.index(0)] = DECK ^ dealt
    elif len(set(sizes)) > 1 or not (sizes[0] == HAND_SIZE or (ending and dealt)):
        raise _uneven(sizes, DECK ^ dealt, ending)
    return tuple(hands)


def _uneven(sizes: Sequence[int], missing: Cards, ending: bool) -> InputError:
    counts = tr("North {n}, East {e}, South {s}, West {w}", **dict(zip("nesw", sizes, strict=True)))
    if ending and max(sizes) < HAND_SIZE:
        return InputError(
            tr(
                "the hands are uneven or empty ({sizes}). In an ending, give each seat the same "
                "number of cards.",
                sizes=counts,
            )
        )
    if not missing:
        return InputError(
            tr("the hands are uneven ({sizes}). Give each seat ten cards.", sizes=counts)
        )
    return InputError(
        tr_n(
            "{cards} is missing ({sizes}). Give each seat ten cards.",
            "{cards} are missing ({sizes}). Give each seat ten cards.",
            count(missing),
            cards=cards_shown(missing),
            sizes=counts,
        )
    )


SEPARATORS = r'[\s,;|"“”]+'


def words_of(text: str) -> list[str]:
    return [word for word in re.split(SEPARATORS, text) if word]
