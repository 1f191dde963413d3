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


def shared_view(seat, hand, dealer, last_bid, totals):
    return {
        "seat": seat,
        "dealer": dealer,
        "hand": pack(hand),
        "last_bid": list(last_bid),
        "our_score": totals[seat % 2],
        "their_score": totals[1 - seat % 2],
    }


def auction(hands, dealer, bidders, rules, totals=(0, 0)):
    """The calls, the declarer or None, and each seat's last bid."""
    last_bid, passed, calls, declarer = [0] * 4, [0] * 4, [], None
    seat = dealer
    while True:
        high = max(last_bid)
        if high == 100 or all(passed) or (high and sum(passed) == 3):
            break
        if rules.auction == "once" and len(calls) == 4:
            break
        seat = (seat + 1) % 4
        if passed[seat]:
            continue
        view = shared_view(seat, hands[seat], dealer, last_bid, totals)
        view |= {"min_bid": high + 5 if high else 50, "high_bid": high, "passed": list(passed)}
        view |= {"my_bid": last_bid[seat], "partner_bid": last_bid[(seat + 2) % 4]}
        view["turn"] = (seat - dealer) % 4 or 4
        call = bidders[seat](view)
        if rules.dealer_must_bid and not call and not high and sum(passed) == 3:
            call = 50
        calls.append(call)
        if call:
            assert call > high and call in range(50, 101, 5)
            last_bid[seat], declarer = call, seat
        else:
            passed[seat] = 1
    return calls, declarer, last_bid


def play(hands, dealer, declarer, trump, last_bid, choose, totals=(0, 0)):
    """The cards in order, and the declaring team's points."""
    hands = [list(hand) for hand in hands]
    order, won, by_seat = [], [[], []], [[] for _ in range(4)]
    lacks = [set() for _ in range(4)]
    leader = declarer
    for _ in range(10):
        trick = []
        for position in range(4):
            seat = (leader + position) % 4
            following = [card for card in hands[seat] if trick and card[0] == trick[0][0]]
            view = shared_view(seat, hands[seat], dealer, last_bid, totals)
            view |= {"declarer": declarer, "contract": max(last_bid), "trump": trump}
            view |= {"legal": pack(following or hands[seat]), "position": position}
            view |= {"trick": pack(trick), "played": pack(won[0] + won[1])}
            view |= {"played_by": list(map(pack, by_seat)), "won_by": list(map(pack, won))}
            view["void_in"] = [pack(card for card in DECK if card[0] in each) for each in lacks]
            view |= {"led": 0, "winning_card": 0, "winning_seat": 0}
            if trick:
                best = best_of(trick, trump)
                view |= {"led": trick[0][0], "winning_card": pack([best])}
                view["winning_seat"] = (leader + trick.index(best)) % 4
            (card,) = unpack(choose(view))
            assert card in (following or hands[seat])
            if trick and not following:
                lacks[seat].add(trick[0][0])
            hands[seat].remove(card)
            by_seat[seat].append(card)
            trick.append(card)
        leader = (leader + trick.index(best_of(trick, trump))) % 4
        won[leader % 2] += trick
        order += trick
    return order, points(won[declarer % 2])


def best_of(trick, trump):
    return max(trick, key=lambda card: (card[0] == trump, card[0] == trick[0][0], card[1]))


def scores(declarer, last_bid, taken, rules, totals=(0, 0)):
    result = [0, 0]
    if declarer is not None:
        us, them, bid = declarer % 2, 1 - declarer % 2, max(last_bid)
        result[us] = taken if taken >= bid else -bid
        have_bid = last_bid[them] or last_bid[them + 2]
        under = rules.defenders_score == "under-100" and (totals[them] < 100 or have_bid)
        if rules.defenders_score == "always" or under:
            result[them] = 100 - taken
    return result
