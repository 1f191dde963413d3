"""One deal, a step at a time."""

import operator
from collections.abc import Sequence
from typing import Literal, NamedTuple, SupportsIndex

from fouine_sim.errors import InputError, quoted
from fouine_sim.game.auction import BIDS, PASS, call_that_counts, is_legal_bid, min_bid, turn_of
from fouine_sim.game.bits import count, nth_bit
from fouine_sim.game.calls import Auction
from fouine_sim.game.cards import DECK, Card, Cards, Suit, best_suit, points
from fouine_sim.game.chance import BIDDING, NAMING_TRUMP, PLAYING, draw, for_turn
from fouine_sim.game.house import house_of, show_house
from fouine_sim.game.play import Play
from fouine_sim.game.rules import Rules
from fouine_sim.game.scoring import deal_scores, is_made
from fouine_sim.game.tricks import partner_of, team_of
from fouine_sim.hands.notation.cards import SEAT_NAMES, cards_shown, pbn_deal
from fouine_sim.language import tr
from fouine_sim.strategy.kinds import Bidder, Player
from fouine_sim.strategy.views import BidView, PlayView, SeatView

Stage = Literal["call", "trump", "card", "over"]


class Outcome(NamedTuple):
    """All but `scores` are None when all four pass."""

    declarer: int | None
    trump: Suit | None
    bid: int | None
    points: int | None
    made: bool | None
    scores: tuple[int, int]  # North-South's, then East-West's


def check_card(play: Play, card: Card) -> None:
    """Refuse a card that the seat to play cannot play."""
    if card <= 0 or card & ~DECK or count(card) != 1:
        raise InputError(tr("{move} is not one card.", move=quoted(card)))
    if card & play.legal:
        return
    blanks = {"trick": len(play.finished) + 1, "card": cards_shown(card)}
    blanks["seat"] = tr(SEAT_NAMES[play.seat])
    if card & play.held[play.seat]:
        raise InputError(
            tr("In trick {trick}, {seat} plays {card}, but must follow suit.", **blanks)
        )
    raise InputError(tr("In trick {trick}, {seat} plays {card}, but does not hold it.", **blanks))


class DealState:
    """Moves are numbers: a bid or PASS, then a suit, then cards."""

    def __init__(
        self,
        hands: Sequence[Cards],
        dealer: int,
        rules: Rules,
        totals: tuple[int, int] = (0, 0),
        key: int = 0,
    ) -> None:
        """`key` is the source of the chance that strategies draw on."""
        self.hands, self.dealer = tuple(map(int, hands)), int(dealer)
        self.rules, self.totals, self._key = rules, totals, int(key)
        self.auction = Auction(self.dealer, rules)
        self.play: Play | None = None

    def __repr__(self) -> str:
        return f"<Deal {pbn_deal(self.hands)}: {self.stage}>"

    @property
    def stage(self) -> Stage:
        """What comes next: "call", "trump", "card", or "over"."""
        if self.play:
            return "over" if self.play.is_over else "card"
        if not self.auction.is_over:
            return "call"
        return "over" if self.auction.declarer is None else "trump"

    @property
    def seat(self) -> int | None:
        """Who is to act; None once it is over."""
        if self.stage == "over":
            return None
        if self.play:
            return self.play.seat
        return self.auction.declarer if self.auction.is_over else self.auction.seat

    @property
    def legal_moves(self) -> list[int]:
        if self.stage == "call":
            bids = [bid for bid in BIDS if is_legal_bid(bid, self.auction.high_bid)]
            return [PASS, *bids] if self.auction.lowest_call == PASS else bids
        if self.play:
            return [nth_bit(self.play.legal, place) for place in range(count(self.play.legal))]
        return list(range(4)) if self.stage == "trump" else []

    def move(self, move: int) -> None:
        """Move for the seat that is to act. An illegal move is refused, and changes nothing."""
        if not isinstance(move, SupportsIndex):
            raise InputError(
                tr("{move} is not a move. Take one of legal_moves.", move=quoted(move))
            )
        stage, move = self.stage, operator.index(move)
        if stage == "over":
            raise InputError(tr("The deal is over, so no move is left to make."))
        if stage == "call":
            self.auction.add(move)
        elif self.play:
            check_card(self.play, move)
            self.play.add(move)
        elif move in range(4):
            self.play = Play(self.hands, self.seat or 0, move)
        else:
            raise InputError(tr("{move} is not a suit. Name 0 to 3, or S, H, D or C.", move=move))

    def choice_of(self, bidder: Bidder, player: Player) -> int:
        """The move that a seat with these strategies would make now."""
        view, auction = self.view, self.auction
        if self.stage == "call":
            must_bid = self.rules.dealer_must_bid
            return call_that_counts(bidder(view), auction.high_bid, auction.step, must_bid)
        if self.stage == "trump":
            return bidder.trump(view) if bidder.trump else best_suit(view.hand)
        return player(view)

    @property
    def result(self) -> Outcome | None:
        """None until it is over."""
        declarer, bid = self.auction.declarer, self.auction.high_bid
        if self.stage != "over":
            return None
        if declarer is None or self.play is None:
            return Outcome(None, None, None, None, None, (0, 0))
        team = team_of(declarer)
        taken, total = points(self.play.won_by(team)), self.totals[1 - team]
        ours, theirs = deal_scores(house_of(self.rules), bid, taken, total, self.auction.contested)
        scores = (theirs, ours) if team else (ours, theirs)
        return Outcome(declarer, self.play.trump, bid, taken, is_made(bid, taken), scores)

    @property
    def view(self) -> BidView | PlayView:
        """What the seat that is to act may know, as a strategy would be shown it."""
        if (seat := self.seat) is None:
            raise InputError(tr("The deal is over, so nobody has a view."))
        view = self._play_view(self.play) if self.play else self._bid_view(seat)
        self._fill_shared(view, seat)
        return view

    def _fill_shared(self, view: SeatView, seat: int) -> None:
        show_house(house_of(self.rules), view)
        view.seat, view.dealer, view.call_count = seat, self.dealer, len(self.auction.calls)
        view.our_score, view.their_score = (self.totals[team_of(seat + n)] for n in (0, 1))
        view.last_bid[:] = [max(self.auction.bids_of(other), default=0) for other in range(4)]
        for place, (caller, call) in enumerate(self.auction.calls):
            view.callers[place], view.calls[place] = caller, call

    def _bid_view(self, seat: int) -> BidView:
        auction, partners = self.auction, self.auction.bids_of(partner_of(seat))
        return BidView.new(
            hand=self.hands[seat],
            chance=draw(
                draw(self._key, BIDDING), NAMING_TRUMP if auction.is_over else auction.step
            ),
            min_bid=min_bid(auction.high_bid),
            high_bid=auction.high_bid,
            partner_bid=max(partners, default=0),
            partner_first_bid=min(partners, default=0),
            my_bid=max(auction.bids_of(seat), default=0),
            turn=turn_of(seat, self.dealer),
            passed=[other in auction.passed for other in range(4)],
        )

    def _play_view(self, play: Play) -> PlayView:
        trick, won = play.trick, [play.won_by(team) for team in (0, 1)]
        view = PlayView.new(
            hand=play.held[play.seat],
            chance=for_turn(draw(self._key, PLAYING), len(play.cards)),
            declarer=self.auction.declarer,
            contract=self.auction.high_bid,
            trump=play.trump,
            legal=play.legal,
            position=len(trick.cards),
            trick=sum(trick.cards),
            led=trick.led,
            winning_card=trick.winning_card,
            winning_seat=trick.winner if trick.cards else 0,
            played=sum(won),
            played_by=[dealt ^ held for dealt, held in zip(self.hands, play.held, strict=True)],
            void_in=play.void_in,
            won_by=won,
            card_count=len(play.cards),
        )
        for place, (seat, card) in enumerate(play.cards):
            view.players[place], view.cards[place] = seat, card
        return view
