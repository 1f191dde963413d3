"""How high can each kind of hand bid? The figures behind the report."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from fouine_sim import catalog
from fouine_sim.catalog.wording import card_in_words
from fouine_sim.engine.situation import Situation
from fouine_sim.errors import InputError
from fouine_sim.game.auction import BIDS
from fouine_sim.hands.classes import parse_class
from fouine_sim.language import tr
from fouine_sim.runner.jobs import Job, Tally
from fouine_sim.strategy.kinds import Bidder, Player, Strategy
from fouine_sim.studies import stats
from fouine_sim.studies.auction import AuctionJob, best_ceiling, ceiling_gain
from fouine_sim.studies.declare import ClassJob, DeclareJob
from fouine_sim.studies.duplicate import DuplicateJob, Side
from fouine_sim.studies.features import FeatureJob
from fouine_sim.studies.hand_question import HandQuestion, HandSettings
from fouine_sim.studies.options import Given
from fouine_sim.studies.result import Findings, Row
from fouine_sim.studies.seating import Seating, labelled
from fouine_sim.studies.settings import Machine, Sample, house_rules
from fouine_sim.studies.study import Study, running

MOST_CLASSES = 24
LONGEST_COLUMN = 8
# Shares of --deals, as one in so many.
GRID_SHARE, LADDER_SHARE, CONTRACTS_SHARE = 25, 20, 2
# Slow players get this much work, in deals of `club`, for each of --deals.
LADDER_WORK = 2


class Piece(NamedTuple):
    """A job, and how its tally becomes rows of these tables."""

    job: Job
    deals: int
    tables: tuple[str, ...]
    label: str  # names its rows, should a checkpoint lack them
    read: Callable[[Tally], dict[str, list[Row]]]


@dataclass(frozen=True, kw_only=True)
class CalibrateSettings(HandSettings):
    command = "calibrate"

    @classmethod
    def read(cls, given: Given) -> "CalibrateSettings":
        rules = house_rules(given)
        return cls(
            question=HandQuestion.read(given, rules),
            rules=rules,
            sample=Sample.read(given),
            machine=Machine.read(given),
            seating=Seating.read(given),
        )

    @property
    def strongest(self) -> Bidder:
        return catalog.bidder(catalog.tuned_for(self.rules))

    @property
    def rivals(self) -> dict[str, Bidder]:
        return labelled([self.seating.opponents, catalog.bidder("customary"), self.strongest])

    @property
    def ladder(self) -> dict[str, Player]:
        return labelled([*map(catalog.player, catalog.PLAYERS), self.seating.player])

    def cast(self) -> dict[str, Strategy]:
        others = [*self.rivals.values(), *self.ladder.values()]
        return super().cast() | {
            f"built-in {each.source}": each for each in others if each.built_in
        }


def calibrate(settings: CalibrateSettings) -> Findings:
    situations, remarks = settings.situations()
    if len(situations) > MOST_CLASSES:
        raise InputError(
            tr("A report has room for {most} classes. Ask for fewer at a time.", most=MOST_CLASSES)
        )
    anyone = Situation(parse_class("aces >= 0"), settings.seating.bidders, settings.rules)
    with running(settings, settings.question.facts(), remarks) as study:
        pieces = [
            *_classes(situations, settings, study.seed),
            *_grid(anyone, settings, study.seed),
            _features(anyone, settings, study.seed),
            *_contracts(settings, study),
            *_ladder(situations, settings, study.seed),
        ]
        standings = study.runner.tallies([(piece.job, piece.deals) for piece in pieces])
    found: dict[str, list[Row]] = {}
    # A grid's cell that no hand fits has a row, though it needs no deals.
    reached = {
        name
        for piece, (done, _) in zip(pieces, standings, strict=True)
        if done
        for name in piece.tables
    }
    for piece, (done, tally) in zip(pieces, standings, strict=True):
        if done or (not piece.deals and reached.issuperset(piece.tables)):
            for name, rows in piece.read(tally).items():
                found.setdefault(name, []).extend(rows)
        elif piece.deals:
            study.gaps.add(piece.tables, piece.label)
    if "players" in found:
        found["players"] = _merged(found["players"])
    if found:
        card = settings.strongest
        found["pocket"] = [{"bidder": card.name} | line for line in card_in_words(card)]
    return study.findings(found)


def _features(anyone: Situation, settings: CalibrateSettings, seed: int) -> Piece:
    job = FeatureJob(anyone, settings.seating.player, seed, ())
    deals = settings.sample.deals
    return Piece(job, deals, ("features",), "", lambda tally: {"features": job.rows(tally)})


def _facing(situation: Situation, theirs: Bidder) -> Situation:
    return replace(situation, bidders=[situation.bidders[0], theirs] * 2)


def _classes(
    situations: Sequence[Situation], settings: CalibrateSettings, seed: int
) -> Iterator[Piece]:
    question, player, deals = settings.question, settings.seating.player, settings.sample.deals
    for situation in filter(question.declares, situations):
        job = DeclareJob(situation, player, seed, question.bids_for(situation))
        read = partial(_declare_rows, job)
        yield Piece(job, deals, ("declare", "bids"), situation.north.name, read)
    bidding = situations if question.at_a_table else []
    for situation, (name, theirs) in itertools.product(bidding, settings.rivals.items()):
        own_table = theirs is situation.bidders[1]
        facing = situation if own_table else _facing(situation, theirs)
        if own_table or not facing.seats_that_do_not_fit():
            fight = AuctionJob(facing, player, seed, question.bids_for(facing) if own_table else ())
            tables = ("auction", "ceilings") if own_table else ("ceilings",)
            label = f"{situation.north.name} / {name}"
            yield Piece(fight, deals, tables, label, partial(_auction_rows, fight, name))


def _declare_rows(job: DeclareJob, tally: Tally) -> dict[str, list[Row]]:
    kept = (
        "name",
        "hand",
        "bid",
        "usual_bid",
        "deals",
        "make_rate",
        "mean_score",
        "break_even_bid",
    )
    columns = [name + end for name in kept for end in ("", "_low", "_high")]
    every_bid = replace(job, bids=BIDS).rows(tally)
    curves = [{name: row[name] for name in columns if name in row} for row in every_bid]
    return {"declare": job.rows(tally), "bids": curves}


def _auction_rows(job: AuctionJob, opponents: str, tally: Tally) -> dict[str, list[Row]]:
    ceilings = [row | {"opponents": opponents} for row in job.ceiling_rows(tally)]
    return {"auction": job.rows(tally), "ceilings": ceilings}


def _grid(anyone: Situation, settings: CalibrateSettings, seed: int) -> Iterator[Piece]:
    lengths, player = range(3, LONGEST_COLUMN + 1), settings.seating.player
    cells = itertools.product(settings.rivals.items(), range(5), lengths)
    for (name, theirs), aces, trumps in cells:
        test = ">=" if trumps == LONGEST_COLUMN else "=="
        cell = parse_class(f"aces == {aces} and trumps {test} {trumps}")
        job = AuctionJob(replace(_facing(anyone, theirs), north=cell), player, seed, ())
        job.topic = "grid"
        heading = {"opponents": name, "aces": aces, "trumps": trumps, "hand": cell.hand}
        heading["frequency"] = cell.sampler.frequency
        deals = max(1, settings.sample.deals // GRID_SHARE) if cell.sampler.count else 0
        yield Piece(job, deals, ("grid",), f"{cell.hand} / {name}", partial(_grid_rows, heading))


def _grid_rows(heading: Row, tally: Tally) -> dict[str, list[Row]]:
    best = best_ceiling(tally) if tally else stats.Estimate()
    gain = ceiling_gain(tally, BIDS.index(best.value)) if best.value else stats.Estimate()
    row = heading | {"deals": int(tally["deals"][0]) if tally else 0}
    return {"grid": [row | best.columns("best_ceiling") | gain.columns("gain_over_pass")]}


def _contracts(settings: CalibrateSettings, study: Study) -> Iterator[Piece]:
    seating, deals = settings.seating, max(1, settings.sample.deals // CONTRACTS_SHARE)
    theirs = Side("", seating.opponents, seating.player, "opponents")
    bidders = labelled([seating.bidder, settings.strongest]).items()
    for role, (name, bidder) in zip(("bidder", "strongest"), bidders, strict=False):
        ours = Side(name, bidder, seating.player, role)
        job = DuplicateJob(ours, theirs, settings.rules, study.seed)
        study.checkpoint.also_known_as(job.key, job.key_by_name)
        yield Piece(job, deals, ("contracts",), name, partial(_contract_rows, job))


def _contract_rows(job: DuplicateJob, tally: Tally) -> dict[str, list[Row]]:
    heading = {"bidder": job.a.name, "opponents": job.b.bidder.name}
    heading_columns = ("a", "b", "side")
    rows = [
        heading
        | {"deals": int(tally["states"].sum())}
        | {name: value for name, value in row.items() if name not in heading_columns}
        for row in job.tables(tally)["levels"][: len(BIDS)]
    ]
    return {"contracts": rows}


def _ladder(
    situations: Sequence[Situation], settings: CalibrateSettings, seed: int
) -> Iterator[Piece]:
    """Each class that has a bid to judge, under each player."""
    question, asked = settings.question, settings.sample.deals
    judged = [each for each in situations if each.north.bid] or situations
    for (name, player), situation in itertools.product(settings.ladder.items(), judged):
        work = asked * LADDER_WORK * catalog.cost(settings.seating.player) // catalog.cost(player)
        # A raise comes up on one deal in ten, and the others are not played.
        deals = max(2, min(asked // LADDER_SHARE, work)) * (5 if situation.north.raising else 1)
        bid = (situation.north.bid or question.bids_for(situation)[0],)
        jobs: list[ClassJob] = []
        if question.declares(situation):
            jobs.append(DeclareJob(situation, player, seed, bid))
        if question.at_a_table:
            jobs.append(AuctionJob(situation, player, seed, bid, ceilings=False))
        for job in jobs:
            job.topic, label = "players", f"{situation.north.name} / {name}"
            yield Piece(job, deals, ("players",), label, partial(_ladder_rows, job, name))


def _ladder_rows(job: ClassJob, player: str, tally: Tally) -> dict[str, list[Row]]:
    row = job.rows(tally)[0]
    declaring = isinstance(job, DeclareJob)
    names = ("make_rate", "mean_score") if declaring else ("gain_over_pass",)
    kept = {name + end: row[name + end] for name in names for end in ("", "_low", "_high")}
    heading = {"player": player} | {name: row[name] for name in ("name", "hand", "bid")}
    return {"players": [heading | {"deals" if declaring else "auction_deals": row["deals"]} | kept]}


def _merged(halves: list[Row]) -> list[Row]:
    """Each class's declare and auction figures under a player, on one row."""
    blank: Row = {"deals": None, "auction_deals": None}
    for name in ("make_rate", "mean_score", "gain_over_pass"):
        blank |= stats.Estimate().columns(name)
    rows: dict[tuple[str, str], Row] = {}
    for half in halves:
        heading = {name: half[name] for name in ("player", "name", "hand", "bid")}
        rows.setdefault((half["player"], half["name"]), heading | blank).update(half)
    return list(rows.values())
