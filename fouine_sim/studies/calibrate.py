"""How high can each kind of hand bid? The figures behind the report."""

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from fouine_sim import catalog
from fouine_sim.catalog.wording import card_in_words
from fouine_sim.engine.situation import Situation
from fouine_sim.errors import InputError
from fouine_sim.game.auction import BIDS
from fouine_sim.hands.classes import parse_class
from fouine_sim.runner.jobs import Job, Tally
from fouine_sim.strategy.kinds import Bidder, Player
from fouine_sim.studies import stats
from fouine_sim.studies.auction import AuctionJob, best_ceiling, ceiling_gain
from fouine_sim.studies.compare import distinct_names
from fouine_sim.studies.declare import ClassJob, DeclareJob
from fouine_sim.studies.duplicate import DuplicateJob, Side
from fouine_sim.studies.features import FeatureJob
from fouine_sim.studies.hand_question import HandQuestion, ask
from fouine_sim.studies.result import Findings, Row
from fouine_sim.studies.study import PLAYING, Study

OPTIONS = (*PLAYING, "bidder", "opponents", "checkpoint")
MOST_CLASSES = 24
LONGEST_COLUMN = 8
# Shares of --deals, as one in so many.
GRID_SHARE, LADDER_SHARE, CONTRACTS_SHARE = 25, 20, 2
# Slow players get this much work, in deals of `club`, for each of --deals.
LADDER_WORK = 2

# A job, its deals, and how its tally becomes rows of named tables.
Piece = tuple[Job, int, Callable[[Tally], dict[str, list[Row]]]]


def calibrate(
    hands: Sequence[Any], asked: Mapping[str, Any], options: Mapping[str, Any]
) -> Findings:
    study = Study("calibrate", options, (*OPTIONS, *asked))
    player = study.player()
    question = ask(study, hands, **asked)
    if len(question.situations) > MOST_CLASSES:
        raise InputError(f"A report has room for {MOST_CLASSES} classes. Ask for fewer at a time.")
    ours, theirs = question.situations[0].bidders[:2]
    strongest = catalog.bidder(catalog.tuned_for(study.rules))
    tables = _distinct([theirs, catalog.bidder("customary"), strongest], study)
    anyone = Situation(parse_class("aces >= 0"), [ours, theirs] * 2, study.rules)
    ladder = [*map(catalog.player, catalog.PLAYERS), player]
    pieces = [
        *_classes(question, tables, player, study),
        *_grid(anyone, tables, player, study),
        _piece(FeatureJob(anyone, player, study.seed, ()), study.deals, "features"),
        *_contracts(_distinct([ours, strongest], study), theirs, player, study),
        *_ladder(question, list(_distinct(ladder, study).values()), player, study),
    ]
    with study.running(question.record, deals=study.deals) as runner:
        standings = runner.tallies([(job, deals) for job, deals, _ in pieces])
    found: dict[str, list[Row]] = {}
    for (_, _, read), (_, tally) in zip(pieces, standings, strict=True):
        for name, rows in read(tally).items():
            found.setdefault(name, []).extend(rows)
    found["players"] = _merged(found["players"])
    found["pocket"] = [{"bidder": strongest.name} | line for line in card_in_words(strongest)]
    return study.findings(**found)


def _distinct(strategies: list[Any], study: Study) -> dict[str, Any]:
    unique = list(dict.fromkeys(strategies))
    for each in unique:
        study.use(each)
    return dict(zip(distinct_names(unique), unique, strict=True))


def _piece(job: ClassJob, deals: int, table: str) -> Piece:
    return job, deals, lambda tally: {table: job.rows(tally)}


def _facing(situation: Situation, theirs: Bidder) -> Situation:
    return replace(situation, bidders=[situation.bidders[0], theirs] * 2)


def _classes(
    question: HandQuestion, tables: dict[str, Bidder], player: Player, study: Study
) -> Iterator[Piece]:
    for situation in question.declaring:
        job = DeclareJob(situation, player, study.seed, question.bids_for(situation))
        yield job, study.deals, partial(_declare_rows, job)
    for situation, (name, theirs) in itertools.product(question.bidding, tables.items()):
        own_table = theirs is situation.bidders[1]
        facing = situation if own_table else _facing(situation, theirs)
        if own_table or not facing.seats_that_do_not_fit():
            bids = question.bids_for(situation) if own_table else ()
            fight = AuctionJob(facing, player, study.seed, bids)
            yield fight, study.deals, partial(_auction_rows, fight, name)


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


def _grid(
    anyone: Situation, tables: dict[str, Bidder], player: Player, study: Study
) -> Iterator[Piece]:
    lengths = range(3, LONGEST_COLUMN + 1)
    for (name, theirs), aces, trumps in itertools.product(tables.items(), range(5), lengths):
        test = ">=" if trumps == LONGEST_COLUMN else "=="
        cell = parse_class(f"aces == {aces} and trumps {test} {trumps}")
        job = AuctionJob(replace(_facing(anyone, theirs), north=cell), player, study.seed, ())
        job.topic = "grid"
        heading = {"opponents": name, "aces": aces, "trumps": trumps, "hand": cell.hand}
        heading["frequency"] = cell.sampler.frequency
        deals = max(1, study.deals // GRID_SHARE) if cell.sampler.count else 0
        yield job, deals, partial(_grid_rows, heading)


def _grid_rows(heading: Row, tally: Tally) -> dict[str, list[Row]]:
    best = best_ceiling(tally) if tally else stats.Estimate()
    gain = ceiling_gain(tally, BIDS.index(best.value)) if best.value else stats.Estimate()
    row = heading | {"deals": int(tally["deals"][0]) if tally else 0}
    return {"grid": [row | best.columns("best_ceiling") | gain.columns("gain_over_pass")]}


def _contracts(
    bidders: dict[str, Bidder], theirs: Bidder, player: Player, study: Study
) -> Iterator[Piece]:
    for name, bidder in bidders.items():
        sides = Side(name, bidder, player), Side("", theirs, player)
        job = DuplicateJob(*sides, study.rules, study.seed)
        deals = max(1, study.deals // CONTRACTS_SHARE)
        yield job, deals, partial(_contract_rows, job)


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
    question: HandQuestion, players: list[Player], chosen: Player, study: Study
) -> Iterator[Piece]:
    """Each class that has a bid to judge, under each player."""
    judged = [each for each in question.situations if each.north.bid] or question.situations
    for player, situation in itertools.product(players, judged):
        work = study.deals * LADDER_WORK * catalog.cost(chosen) // catalog.cost(player)
        deals = max(2, min(study.deals // LADDER_SHARE, work))
        bid = (situation.north.bid or question.bids_for(situation)[0],)
        jobs: list[ClassJob] = []
        if situation in question.declaring:
            jobs.append(DeclareJob(situation, player, study.seed, bid))
        if situation in question.bidding:
            jobs.append(AuctionJob(situation, player, study.seed, bid, ceilings=False))
        for job in jobs:
            job.topic = "players"
            # A raise comes up on one deal in ten, and the others are not played.
            yield job, deals * (5 if situation.north.raising else 1), partial(_ladder_rows, job)


def _ladder_rows(job: ClassJob, tally: Tally) -> dict[str, list[Row]]:
    row = job.rows(tally)[0]
    declaring = isinstance(job, DeclareJob)
    names = ("make_rate", "mean_score") if declaring else ("gain_over_pass",)
    kept = {name + end: row[name + end] for name in names for end in ("", "_low", "_high")}
    heading = {
        "player": job.player.name,
        "name": row["name"],
        "hand": row["hand"],
        "bid": row["bid"],
    }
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
