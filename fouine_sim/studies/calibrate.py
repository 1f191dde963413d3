"""How high can each kind of hand bid? The figures behind the report."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from fouine_sim import catalog
from fouine_sim.catalog.wording import card_in_words
from fouine_sim.engine.scenario import Scenario
from fouine_sim.engine.seating import Seating
from fouine_sim.errors import InputError
from fouine_sim.game.auction import BIDS
from fouine_sim.hands.classes import parse_class
from fouine_sim.language import tr
from fouine_sim.runner.jobs import Job, Tally
from fouine_sim.strategy.kinds import Bidder, Player, Strategy
from fouine_sim.studies import stats
from fouine_sim.studies.auction import AuctionJob, best_ceiling, ceiling_gain
from fouine_sim.studies.declare import ClassJob, DeclareJob
from fouine_sim.studies.duplicate import DuplicateJob
from fouine_sim.studies.features import FeatureJob
from fouine_sim.studies.hand_question import HandQuestion, HandSettings
from fouine_sim.studies.lineup import Lineup, Side, labelled
from fouine_sim.studies.options import Given
from fouine_sim.studies.result import Findings, Row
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
            lineup=Lineup.read(given),
        )

    @property
    def strongest(self) -> Bidder:
        return catalog.bidder(catalog.tuned_for(self.rules))

    @property
    def rivals(self) -> dict[str, Side]:
        others = (catalog.bidder("customary"), self.strongest)
        return labelled(
            [self.lineup.theirs, *(Side.of(each, self.lineup.player) for each in others)]
        )

    @property
    def ladder(self) -> dict[str, Player]:
        return labelled([*map(catalog.player, catalog.PLAYERS), self.lineup.player])

    def cast(self) -> dict[str, Strategy]:
        others = [
            catalog.bidder("customary"),
            self.strongest,
            *map(catalog.player, catalog.PLAYERS),
        ]
        return super().cast() | {f"built-in {each.source}": each for each in others}


def calibrate(settings: CalibrateSettings) -> Findings:
    scenarios, remarks = settings.scenarios()
    if len(scenarios) > MOST_CLASSES:
        raise InputError(
            tr("A report has room for {most} classes. Ask for fewer at a time.", most=MOST_CLASSES)
        )
    anyone = Scenario(parse_class("aces >= 0"), settings.lineup.seating, settings.rules)
    with running(settings, settings.question.facts(), remarks) as study:
        pieces = [
            *_classes(scenarios, settings, study.seed),
            *_grid(anyone, settings, study.seed),
            _features(anyone, settings, study.seed),
            *_contracts(settings, study),
            *_ladder(scenarios, settings, study.seed),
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


def _features(anyone: Scenario, settings: CalibrateSettings, seed: int) -> Piece:
    job = FeatureJob(anyone, seed, ())
    deals = settings.sample.deals
    return Piece(job, deals, ("features",), "", lambda tally: {"features": job.rows(tally)})


def _facing(scenario: Scenario, theirs: Side) -> Scenario:
    return replace(scenario, seating=Seating.of(scenario.seating.partners(0), theirs.partners))


def _classes(
    scenarios: Sequence[Scenario], settings: CalibrateSettings, seed: int
) -> Iterator[Piece]:
    question, deals = settings.question, settings.sample.deals
    for scenario in filter(question.declares, scenarios):
        job = DeclareJob(scenario, seed, question.bids_for(scenario))
        read = partial(_declare_rows, job)
        yield Piece(job, deals, ("declare", "bids"), scenario.north.name, read)
    bidding = scenarios if question.at_a_table else []
    for scenario, (name, theirs) in itertools.product(bidding, settings.rivals.items()):
        own_table = theirs == settings.lineup.theirs
        facing = scenario if own_table else _facing(scenario, theirs)
        if own_table or not facing.seats_that_do_not_fit():
            fight = AuctionJob(facing, seed, question.bids_for(facing) if own_table else ())
            tables = ("auction", "ceilings") if own_table else ("ceilings",)
            label = f"{scenario.north.name} / {name}"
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
    return {"auction": job.rows(tally), "ceilings": job.ceiling_rows(tally, opponents)}


def _grid(anyone: Scenario, settings: CalibrateSettings, seed: int) -> Iterator[Piece]:
    lengths = range(3, LONGEST_COLUMN + 1)
    cells = itertools.product(settings.rivals.items(), range(5), lengths)
    for (name, theirs), aces, trumps in cells:
        test = ">=" if trumps == LONGEST_COLUMN else "=="
        cell = parse_class(f"aces == {aces} and trumps {test} {trumps}")
        job = AuctionJob(replace(_facing(anyone, theirs), north=cell), seed, ())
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
    lineup, deals = settings.lineup, max(1, settings.sample.deals // CONTRACTS_SHARE)
    theirs = replace(lineup.theirs, name="", role="opponents")
    bidders = labelled([lineup.ours, Side.of(settings.strongest, lineup.player)]).items()
    for role, (name, side) in zip(("bidder", "strongest"), bidders, strict=False):
        ours = replace(side, name=name, role=role)
        job = DuplicateJob(ours, theirs, settings.rules, study.seed)
        study.checkpoint.also_known_as(job.key, job.key_by_name)
        yield Piece(
            job, deals, ("contracts",), name, partial(_contract_rows, job, lineup.theirs.name)
        )


def _contract_rows(job: DuplicateJob, opponents: str, tally: Tally) -> dict[str, list[Row]]:
    heading = {"bidder": job.a.name, "opponents": opponents}
    heading_columns = ("a", "b", "side")
    rows = [
        heading
        | {"deals": int(tally["states"].sum())}
        | {name: value for name, value in row.items() if name not in heading_columns}
        for row in job.tables(tally)["levels"][: len(BIDS)]
    ]
    return {"contracts": rows}


def _ladder(
    scenarios: Sequence[Scenario], settings: CalibrateSettings, seed: int
) -> Iterator[Piece]:
    """Each class that has a bid to judge, under each player."""
    question, asked = settings.question, settings.sample.deals
    judged = [each for each in scenarios if each.north.bid] or scenarios
    for (name, player), scenario in itertools.product(settings.ladder.items(), judged):
        work = asked * LADDER_WORK * settings.lineup.player.cost // player.cost
        # A raise comes up on one deal in ten, and the others are not played.
        deals = max(2, min(asked // LADDER_SHARE, work)) * (5 if scenario.north.raising else 1)
        bid = (scenario.north.bid or question.bids_for(scenario)[0],)
        scenario = replace(scenario, seating=replace(scenario.seating, players=(player,) * 4))
        jobs: list[ClassJob] = []
        if question.declares(scenario):
            jobs.append(DeclareJob(scenario, seed, bid))
        if question.at_a_table:
            jobs.append(AuctionJob(scenario, seed, bid, ceilings=False))
        for job in jobs:
            job.topic, label = "players", f"{scenario.north.name} / {name}"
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
