"""`Deal`, as a program would use it. tests/engine/ holds it to the engine and the twin."""

import random

import pytest
from support import DEAL, twin

from fouine_sim import Deal, InputError
from fouine_sim.hands.notation.cards import pbn_deal


def test_a_deal_is_followed_in_words():
    deal = Deal(DEAL, dealer="W", auction="once")
    for move in ("55", "pass", "Pass", 0, "H"):
        deal.move(move)
    assert (deal.stage, deal.seat, len(deal.legal_moves)) == ("card", 0, 10)
    deal.move("AH")
    for move, message in (("AS", "must follow suit"), ("KH", "does not hold"), (1.5, "not a move")):
        with pytest.raises(InputError, match=message):
            deal.move(move)
    assert deal.view.card_count == 1 and deal.result is None
    assert deal.finish().result[:3] == (0, 1, 55) and deal.legal_moves == []


@pytest.mark.parametrize(
    "given, message",
    [
        ({"pbn": ""}, "Give a deal in PBN, or a seed"),
        ({"seed": 1, "auctions": "once"}, 'Did you mean "auction"'),
        ({"seed": 1, "dealer": 7}, "7"),
        ({"pbn": "N:KJ..5. QT...T 5..A.9 97.9.."}, "cards"),
    ],
)
def test_a_bad_deal_is_refused(given, message):
    with pytest.raises(InputError, match=message):
        Deal(**given)


def test_reshuffling_unseen_cards_changes_no_field_of_a_view():
    chance, compared = random.Random(1), 0
    for number in range(100):
        deal, moves = Deal(seed=1, number=number), []
        for _ in range(chance.randrange(30)):
            moves.append(chance.choice(deal.legal_moves[:4]))
            deal.move(moves[-1])
            if deal.stage == "over":
                break
        else:
            hands, held = list(deal.hands), deal.play.held if deal.play else deal.hands
            others = [seat for seat in range(4) if seat != deal.seat]
            # Within each suit, so that the cards played so far stay legal.
            for suit in range(4):
                own = {s: [c for c in twin.unpack(held[s]) if c[0] == suit] for s in others}
                pool = [each for cards in own.values() for each in cards]
                chance.shuffle(pool)
                for seat, cards in own.items():
                    hands[seat] += twin.pack([pool.pop() for _ in cards]) - twin.pack(cards)
            other = Deal(pbn_deal(hands), seed=1, number=number, dealer=deal.dealer)
            for move in moves:
                other.move(move)
            assert other.view.tobytes() == deal.view.tobytes()
            compared += other.hands != deal.hands
    assert compared > 80
