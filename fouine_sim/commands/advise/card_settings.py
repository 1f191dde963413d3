"""What `advise --played` is asked."""

import logging
from dataclasses import dataclass

from fouine_sim import catalog
from fouine_sim.analysis.positions.layouts import card_players
from fouine_sim.analysis.positions.position import Position
from fouine_sim.commands.advise.settings import TurnOptions
from fouine_sim.errors import InputError, located, quoted
from fouine_sim.files import notices
from fouine_sim.formats.notebooks.known_hands import hands_that_follow
from fouine_sim.game.auction import PASS
from fouine_sim.game.bits import count
from fouine_sim.game.calls import Auction, call_text
from fouine_sim.game.cards import DECK, HAND_SIZE, Card, Cards, Suit
from fouine_sim.game.play import Play
from fouine_sim.game.rules import Rules
from fouine_sim.hands.notation import shown
from fouine_sim.hands.notation.card_language import CardLanguage
from fouine_sim.hands.notation.cards import (
    SEAT_LETTERS,
    SEAT_NAMES,
    SUIT_LETTERS,
    card_code,
    cards_shown,
    hand_text,
    parse_cards,
    parse_hand,
    parse_seat,
)
from fouine_sim.hands.notation.play import parse_play
from fouine_sim.language import marked, tr
from fouine_sim.options import values as read
from fouine_sim.options.lineup import Lineup, LineupOptions
from fouine_sim.options.settings import (
    DealingSettings,
    Machine,
    RunRecord,
    Sample,
    given,
    note_ignored,
    note_no_matches,
)
from fouine_sim.strategy.kinds import Strategy

log = logging.getLogger("fouine_sim")
LAYOUTS, TRIES_EACH = 10_000, 400
EXPERT_PLAYS = marked("{option} is ignored with --played: expert plays the rest of the deal.")


@dataclass(frozen=True, kw_only=True)
class CardSettings(DealingSettings):
    command = "advise"
    argument = "hand"
    incidental = ("full",)

    position: Position
    seat: int
    has_score: bool
    lineup: Lineup

    @classmethod
    def read(
        cls,
        turn: TurnOptions,
        named: LineupOptions,
        rules: Rules,
        machine: Machine,
        deals: object,
        seed: object,
        full: object = None,
    ) -> "CardSettings":
        if turn.after is None or turn.trump is None:
            raise InputError(
                tr(
                    "--played needs the whole auction and the trump. "
                    "Add both, as in --after 50,pass,pass,pass --trump H."
                )
            )
        if (score := turn.score) is None:
            note_no_matches(rules)
        totals = (0, 0) if score is None else read.score(score, rules)
        calls, played = _whole_auction(turn.after, rules), _as_text(turn.played)
        language = CardLanguage.of(str(turn.hand), played, trump=str(turn.trump))
        with located("--trump"):
            trump = language.suit(str(turn.trump))
        with located("--played"):
            cards = _cards(played, language)
        play = _play(calls, trump, cards, rules)
        hand = _dealt(str(turn.hand), sum(card for who, card in play.cards if who == play.seat))
        seat, dealer = _seat_and_dealer(turn, play.seat)
        position = Position(hand, (dealer - seat) % 4, rules, totals, calls, trump, cards)
        with located("--played"):
            _check_play(hand, seat, Auction.of(calls, dealer, rules).declarer or 0, trump, cards)
        note_ignored(given(player=named.player, effort=named.effort), EXPERT_PLAYS)
        reader = catalog.built_in(catalog.pocket_for(rules))
        bidders = named._replace(player=None, effort=None).seated(reader)
        lineup = Lineup.read(bidders, catalog.tuned_for(rules), "customary")
        if lineup.ours.own_players or lineup.theirs.own_players:
            log.warning(tr(EXPERT_PLAYS, option="@"))
        return cls(
            position=position,
            seat=seat,
            has_score=score is not None,
            rules=rules,
            sample=Sample.read(deals, seed, usual=LAYOUTS),
            machine=machine,
            full=read.flag(full, "full"),
            lineup=lineup,
        )

    def options(self) -> RunRecord:
        position = self.position
        own: RunRecord = {
            "hand": hand_text(position.hand),
            "after": read.calls_record(position.calls),
            "trump": SUIT_LETTERS[position.view.trump],
            "played": " ".join(map(card_code, position.cards)) or "none",
            "seat": SEAT_LETTERS[self.seat],
            "dealer": SEAT_LETTERS[(position.dealer + self.seat) % 4],
            "score": list(position.score) if self.has_score else None,
        }
        sides = {role: name for role, name in self.lineup.options().items() if role != "player"}
        return own | super().options() | sides

    def strategies_by_role(self) -> dict[str, Strategy]:
        lineup = self.lineup
        return (
            lineup.ours.strategies_by_role("bidder")
            | lineup.theirs.strategies_by_role("opponents")
            | card_players()
        )


def _whole_auction(value: object, rules: Rules) -> tuple[int, ...]:
    """People leave the last passes out."""
    written = read.calls(value, rules, may_be_over=True)
    auction = Auction.of(written, 0, rules)
    if auction.declarer is None:
        raise InputError(tr("--after has no bid, so nobody plays. Give the whole auction."))
    while not auction.is_over:
        auction.add(PASS)
    calls = tuple(call for _, call in auction.calls)
    if calls != written:
        whole = shown.calls(",".join(map(call_text, calls)))
        log.warning(tr("With its last passes, the auction is read as {calls}.", calls=whole))
    return calls


def _as_text(played: object) -> str:
    text = " ".join(map(str, read.members(played)))
    return "" if read.is_none(text) else text


def _cards(text: str, language: CardLanguage) -> tuple[Card, ...]:
    cards, notice = parse_play(text, language)
    if notice:
        notices.notice(notice, "--played")
    if len(cards) == 4 * HAND_SIZE:
        raise InputError(tr("the deal is over. Give only the cards played before your turn."))
    return tuple(cards)


def _play(calls: tuple[int, ...], trump: Suit, cards: tuple[Card, ...], rules: Rules) -> Play:
    """With seats counted from the dealer."""
    play = Play((DECK,) * 4, Auction.of(calls, 0, rules).declarer or 0, trump)
    for card in cards:
        play.add(card)
    return play


def _dealt(text: str, played: Cards) -> Cards:
    """From the ten cards, or from those still held and those that we have played."""
    try:
        held = parse_cards(text)
    except InputError:
        return parse_hand(text)  # which says more
    if count(held) >= HAND_SIZE or not played:
        return parse_hand(text)
    if held & played or count(held | played) != HAND_SIZE:
        raise InputError(
            tr(
                "By --played, you have played {cards}. So give the {n} others that you hold, or "
                "all ten, not {hand}. If that is not what you played, check --played and --after.",
                cards=cards_shown(played),
                n=HAND_SIZE - count(played),
                hand=quoted(text),
            )
        )
    return held | played


def _seat_and_dealer(turn: TurnOptions, gap: int) -> tuple[int, int]:
    """Either follows from the other. With neither, we are North."""
    seat, dealer = _seat(turn.seat, "--seat"), _seat(turn.dealer, "--dealer")
    if dealer is None:
        return seat or 0, ((seat or 0) - gap) % 4
    on_play = (dealer + gap) % 4
    if seat not in (None, on_play):
        raise InputError(
            tr(
                "After these calls and cards, {other} is to play, and you are {seat}. "
                "Check --seat and --dealer, and that --played has every card so far.",
                other=tr(SEAT_NAMES[on_play]),
                seat=tr(SEAT_NAMES[seat or 0]),
            )
        )
    return on_play, dealer


def _seat(value: object, option: str) -> int | None:
    with located(option):
        return None if value is None else parse_seat(str(value))


def _check_play(
    hand: Cards, seat: int, declarer: int, trump: Suit, cards: tuple[Card, ...]
) -> None:
    try:
        hands_that_follow(
            tuple(hand if n == seat else None for n in range(4)), declarer, trump, cards
        )
    except InputError as error:
        fix = tr(
            "You are {seat}, as it is your turn. Give the ten cards that you were dealt, the whole "
            "auction, and every card so far, in order.",
            seat=tr(SEAT_NAMES[seat]),
        )
        raise InputError(f"{error} {fix}") from None
