"""The rules written naively, sharing nothing with the package. A card is (suit, rank)."""

RANKS = "56789TJQKA"
WORTH = {"A": 10, "T": 10, "5": 5}
DECK = [(suit, rank) for suit in range(4) for rank in range(10)]


def unpack(bits):
    return [(suit, rank) for suit, rank in DECK if int(bits) >> (16 * suit + rank) & 1]


def pack(cards):
    return sum(1 << (16 * suit + rank) for suit, rank in cards)


def points(cards):
    return sum(WORTH.get(RANKS[rank], 0) for _, rank in cards)


def suits(hand):
    return [
        sorted((rank for suit, rank in hand if suit == each), reverse=True) for each in range(4)
    ]


def best_suit(hand):
    held = suits(hand)
    return max(range(4), key=lambda suit: (len(held[suit]), held[suit], -suit))


def features(hand):
    lengths = [len(ranks) for ranks in suits(hand)]
    names = {"aces": "A", "kings": "K", "queens": "Q", "jacks": "J", "tens": "T", "fives": "5"}
    found = {name: sum(RANKS[rank] == letter for _, rank in hand) for name, letter in names.items()}
    found |= dict(zip(("spades", "hearts", "diamonds", "clubs"), lengths, strict=True))
    found |= {"longest": max(lengths), "shortest": min(lengths), "points": points(hand)}
    found |= {"voids": lengths.count(0), "singletons": lengths.count(1), "trumps": max(lengths)}
    found["has"] = lambda card: ("SHDC".index(card[1]), RANKS.index(card[0])) in hand
    found["trump_has"] = lambda rank: (best_suit(hand), RANKS.index(rank)) in hand
    return found


def customary(view):
    held = features(unpack(view["hand"]))
    own = 0
    if held["longest"] >= 5 and held["voids"]:
        own = 60
    elif held["aces"] >= 2:
        own = 55
    elif held["aces"] == 1:
        own = 50
    if view["partner_bid"] in (50, 55) and (held["aces"] or held["longest"] >= 5):
        own = max(own, view["partner_bid"] + 5)
    return own if own > view["high_bid"] and not view["my_bid"] else 0


def padded(values, size):
    return [*values, *[0] * (size - len(values))]


def bids_by(seat, said):
    return [call for caller, call in said if caller == seat and call]


def shared_view(seat, hand, dealer, said, rules, totals):
    """`said` is the auction so far, as pairs of a seat and a call."""
    return {
        "seat": seat,
        "dealer": dealer,
        "hand": pack(hand),
        "last_bid": [[0, *bids_by(each, said)][-1] for each in range(4)],
        "our_score": totals[seat % 2],
        "their_score": totals[1 - seat % 2],
        "calls": padded([call for _, call in said], 14),
        "callers": padded([caller for caller, _ in said], 14),
        "call_count": len(said),
        "auction_once": int(rules.auction == "once"),
        "dealer_must_bid": int(rules.dealer_must_bid),
        "defenders_score": ["never", "always", "under-100"].index(rules.defenders_score),
        "target": rules.target,
        "lose_at": rules.lose_at or 0,
    }


def bid_view(seat, hand, dealer, said, rules, totals):
    view = shared_view(seat, hand, dealer, said, rules, totals)
    last_bid, partner = view["last_bid"], (seat + 2) % 4
    high = max(last_bid)
    view |= {"min_bid": high + 5 if high else 50, "high_bid": high}
    view |= {"my_bid": last_bid[seat], "partner_bid": last_bid[partner]}
    view["partner_first_bid"] = [*bids_by(partner, said), 0][0]
    view["passed"] = [int((each, 0) in said) for each in range(4)]
    return view | {"turn": (seat - dealer) % 4 or 4}


def auction(hands, dealer, bidders, rules, totals=(0, 0)):
    """The calls, the declarer or None, and the calls paired with their seats."""
    high, passed, said, declarer = 0, [0] * 4, [], None
    seat = dealer
    while True:
        if high == 100 or all(passed) or (high and sum(passed) == 3):
            break
        if rules.auction == "once" and len(said) == 4:
            break
        seat = (seat + 1) % 4
        if passed[seat]:
            continue
        call = bidders[seat](bid_view(seat, hands[seat], dealer, said, rules, totals))
        if rules.dealer_must_bid and not call and not high and sum(passed) == 3:
            call = 50
        said.append((seat, call))
        if call:
            assert call > high and call in range(50, 101, 5)
            high, declarer = call, seat
        else:
            passed[seat] = 1
    return [call for _, call in said], declarer, said


def play(hands, dealer, declarer, trump, said, players, rules, totals=(0, 0)):
    """The cards in order, and the declaring team's points."""
    told = [shared_view(seat, [], dealer, said, rules, totals) for seat in range(4)]
    hands, contract = [list(hand) for hand in hands], max(call for _, call in said)
    order, seats, won, by_seat, lacks = [], [], [[], []], [0] * 4, [0] * 4
    leader = declarer
    for _ in range(10):
        trick, won_by = [], list(map(pack, won))
        for position in range(4):
            seat = (leader + position) % 4
            following = [card for card in hands[seat] if trick and card[0] == trick[0][0]]
            view = told[seat] | {"hand": pack(hands[seat])}
            view |= {"declarer": declarer, "contract": contract, "trump": trump}
            view |= {"legal": pack(following or hands[seat]), "position": position}
            view |= {"trick": pack(trick), "played": sum(won_by), "won_by": won_by}
            view |= {"played_by": list(by_seat), "void_in": list(lacks), "card_count": len(order)}
            view |= {"cards": padded(order, 40), "players": padded(seats, 40)}
            view |= {"led": 0, "winning_card": 0, "winning_seat": 0}
            if trick:
                best = best_of(trick, trump)
                view |= {"led": trick[0][0], "winning_card": pack([best])}
                view["winning_seat"] = (leader + trick.index(best)) % 4
            (card,) = unpack(players[seat](view))
            assert card in (following or hands[seat])
            if trick and not following:
                lacks[seat] |= pack((trick[0][0], rank) for rank in range(10))
            hands[seat].remove(card)
            by_seat[seat] += pack([card])
            order.append(pack([card]))
            seats.append(seat)
            trick.append(card)
        leader = (leader + trick.index(best_of(trick, trump))) % 4
        won[leader % 2] += trick
    return order, points(won[declarer % 2])


def best_of(trick, trump):
    return max(trick, key=lambda card: (card[0] == trump, card[0] == trick[0][0], card[1]))


def scores(declarer, said, taken, rules, totals=(0, 0)):
    result = [0, 0]
    if declarer is not None:
        us, them, bid = declarer % 2, 1 - declarer % 2, max(call for _, call in said)
        result[us] = taken if taken >= bid else -bid
        have_bid = bids_by(them, said) or bids_by(them + 2, said)
        under = rules.defenders_score == "under-100" and (totals[them] < 100 or have_bid)
        if rules.defenders_score == "always" or under:
            result[them] = 100 - taken
    return result


def deal(dealt, dealer, bidders, namers, players, rules, totals=(0, 0)):
    """The calls, cards, declarer and scores. The strategies are by seat."""
    hands = list(map(unpack, dealt))
    calls, declarer, said = auction(hands, dealer, bidders, rules, totals)
    cards, taken = [], 0
    if declarer is not None:
        trump = namers[declarer](bid_view(declarer, hands[declarer], dealer, said, rules, totals))
        cards, taken = play(hands, dealer, declarer, trump, said, players, rules, totals)
    return calls, cards, declarer, scores(declarer, said, taken, rules, totals)
