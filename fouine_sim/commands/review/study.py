"""What did each call, trump and card of these deals cost?"""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass, replace

from fouine_sim.analysis.match_chances import MatchChances
from fouine_sim.analysis.positions.layouts import layouts_at
from fouine_sim.arrays import Int64Array
from fouine_sim.commands.review.judging import (
    Judge,
    Judgement,
    candidates,
)
from fouine_sim.commands.review.people import people
from fouine_sim.commands.review.rows import ending_rows, judged_columns
from fouine_sim.commands.review.settings import ONLY_KINDS, ReviewSettings
from fouine_sim.commands.review.table_check import misfit
from fouine_sim.commands.review.trying import Candidate
from fouine_sim.commands.review.turns import position_at, turns
from fouine_sim.engine.deal_state import DealState, Outcome
from fouine_sim.engine.seating import Seating
from fouine_sim.findings import Findings, Row
from fouine_sim.formats.notebooks.deal import CUT_SHORT, NotedDeal
from fouine_sim.formats.notebooks.notebook import originals
from fouine_sim.formats.notebooks.people import joined
from fouine_sim.game.calls import Auction, call_text
from fouine_sim.game.rules import Rules
from fouine_sim.game.tricks import EAST, team_of
from fouine_sim.hands.notation.cards import SEAT_LETTERS, SUIT_LETTERS, card_code, hand_text
from fouine_sim.language import ENGLISH, tr
from fouine_sim.runner.jobs import Job, Tally, listed, listing
from fouine_sim.runner.study import running

EVERY_KIND = ("call", "trump", "card")


@dataclass
class ReviewJob(Job):
    """Its numbers are the known hands, each judged at all of its turns."""

    hands: Sequence[tuple[NotedDeal, int]]  # a deal and a seat
    kinds: Sequence[str]  # of the decisions to judge
    seatings: Mapping[Rules, Seating]
    layouts: int
    seed: int
    key = "review"
    first_chunk = largest_chunk = 1

    def batch(self, numbers: Int64Array) -> Tally:
        rows = [each for n in numbers for each in self._rows(*self.hands[n])]
        decisions, ended = (row for row, _ in rows), (row for _, own in rows for row in own)
        return listing("decisions", decisions) | listing("endings", ended)

    def _rows(self, deal: NotedDeal, seat: int) -> Iterator[tuple[Row, list[Row]]]:
        """Each decision, with the endings that explain it if it is a mistake."""
        seating, chances = self.seatings[deal.rules], None
        if any(deal.score):
            score = deal.score[team_of(seat)], deal.score[1 - team_of(seat)]
            chances = MatchChances.at(score, seating.bidders[EAST], deal.rules, self.seed)
        judge = Judge(self.layouts, self.seed, chances)
        for turn in (each for each in turns(deal) if each.seat == seat and each.kind in self.kinds):
            position, in_points = position_at(deal, turn), Judgement(Candidate(turn.move))
            by_match, relaxed = in_points if chances else None, list[Row]()
            if len(candidates(position, turn.move)) > 1 and not position.is_settled:
                layouts = layouts_at(position, seating)
                (in_points, by_match), relaxed = judge.judge(layouts, turn.move), layouts.relaxed
            when = {"deal": deal.number, "kind": turn.kind, "step": turn.step}
            row: Row = {
                "deal": deal.number,
                "seat": SEAT_LETTERS[seat],
                "name": deal.names[seat],
            } | when
            row |= judged_columns(turn, position, in_points, by_match)
            row["forced"] = len(position.state.legal_moves) == 1
            row["relaxed"] = " ".join(each["code"] for each in relaxed) or None
            yield row, [when | each for each in ending_rows(by_match or in_points, bool(by_match))]


def review(settings: ReviewSettings) -> Findings:
    deals, others = settings.notebook.deals, dict(settings.refused_in)
    refused = others.pop(ENGLISH)
    repeats = originals(deals)
    hands = [(deal, seat) for deal in deals for seat in range(4) if deal.hands[seat]]
    with running(settings, {"deals_digest": _digest(deals)}) as study:
        study.runner.progress.label = tr("Reviewing")
        kinds = ONLY_KINDS.get(settings.only or "", EVERY_KIND)
        job = ReviewJob(hands, kinds, settings.seatings, settings.sample.deals, study.seed)
        done, tally = study.runner.tallies([(job, len(hands))])[0]
        distinct = [deal for deal in deals if deal.number not in repeats]
        unfit = misfit(study, distinct, settings.lineup.seating)
    decisions, ended = (
        sorted(listed(tally, name, dict), key=_when) for name in ("decisions", "endings")
    )
    if done < len(hands):
        study.gaps.add_range(["decisions", "people"], hands[done][0].number, deals[-1].number)
    tables = {
        "decisions": decisions,
        "people": people([row for row in decisions if row["deal"] not in repeats]),
        "deals": [_deal(deal) | {"repeats": repeats.get(deal.number)} for deal in deals],
        "refused": refused,
        "endings": ended,
    }
    other_bidders = {"other_bidders": list(settings.other_bidders)}
    is_mixed = len(settings.seatings) > 1
    return study.findings(
        tables, refused_in=others, misfit=unfit, **other_bidders if is_mixed else {}
    )


def _when(row: Row) -> tuple[int, ...]:
    return row["deal"], EVERY_KIND.index(row["kind"]), row["step"]


def _digest(deals: Sequence[NotedDeal]) -> str:
    digest = hashlib.sha256()
    for deal in deals:
        digest.update(ascii(astuple(replace(deal, place=""))).encode())
    return digest.hexdigest()[:16]


def _deal(deal: NotedDeal) -> Row:
    """As a notebook has it, with its result."""
    auction, result = Auction.of(deal.calls, deal.dealer, deal.rules), _result(deal)
    declarer = auction.declarer if auction.is_over else None
    seats = zip(("north", "east", "south", "west"), deal.hands, strict=True)
    return {
        "deal": deal.number,
        "dealer": SEAT_LETTERS[deal.dealer],
        **{seat: hand_text(hand) if hand else None for seat, hand in seats},
        "calls": " ".join([*map(call_text, deal.calls), *([] if auction.is_over else [CUT_SHORT])]),
        "trump": None if deal.trump is None else SUIT_LETTERS[deal.trump],
        "play": " ".join(map(card_code, deal.cards)) or None,
        "names": joined(deal.names),
        "ns_total": deal.score[0],
        "ew_total": deal.score[1],
        "declarer": None if declarer is None else SEAT_LETTERS[declarer],
        "bid": None if declarer is None else auction.high_bid,
        "points": result and result.points,
        "made": result and result.made,
        "ns_score": result and result.scores[0],
        "ew_score": result and result.scores[1],
        **deal.rules.record(),
    }


def _result(deal: NotedDeal) -> Outcome | None:
    """None if the play was cut short. If it was not, every hand is known."""
    state = DealState([hand or 0 for hand in deal.hands], deal.dealer, deal.rules, deal.score)
    for turn in turns(deal):
        if turn.kind != "call" and not all(deal.hands):
            return None
        state.move(turn.move)
    return state.result
