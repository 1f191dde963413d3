"""How high can each kind of hand bid? The figures behind the report."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from fouine_sim import catalog
from fouine_sim.analysis import stats
from fouine_sim.analysis.class_job import ClassJob
from fouine_sim.analysis.duplicate import DuplicateJob
from fouine_sim.catalog.cards import parse_card
from fouine_sim.catalog.wording import english_lines
from fouine_sim.commands.calibrate.calibration_jobs import BidsJob, CountJob, count_of
from fouine_sim.commands.calibrate.feature_job import FeatureJob
from fouine_sim.commands.calibrate.settings import CalibrateSettings
from fouine_sim.commands.evaluate import against_card, verdicts
from fouine_sim.commands.evaluate.auction import AuctionJob
from fouine_sim.commands.evaluate.ceilings import NO_CEILING, ceiling_columns, ceiling_gain
from fouine_sim.commands.evaluate.declare import DeclareJob
from fouine_sim.commands.evaluate.verdicts import facing
from fouine_sim.engine.scenario import Scenario
from fouine_sim.engine.seating import Seating
from fouine_sim.errors import InputError
from fouine_sim.findings import Findings, Row
from fouine_sim.game.auction import BIDS
from fouine_sim.game.tricks import NORTH
from fouine_sim.hands.classes import EVERY_HAND, parse_class
from fouine_sim.language import tr
from fouine_sim.runner.gathering import RowSource, gather_tables
from fouine_sim.runner.jobs import Tally
from fouine_sim.runner.study import Study, running

MOST_CLASSES = 24
LONGEST_COLUMN = 8
# Shares of --deals, as one in so many.
GRID_SHARE, LADDER_SHARE, CONTRACTS_SHARE, CALIBRATION_SHARE = 25, 20, 2, 4
# Slow players get this much work, in deals of `club`, for each of --deals.
LADDER_WORK = 2
# A raise comes up on one deal in ten, and the others are not played.
LADDER_RAISES = 5


def calibrate(settings: CalibrateSettings) -> Findings:
    scenarios, remarks = settings.scenarios()
    if len(scenarios) > MOST_CLASSES:
        raise InputError(
            tr("A report has room for {most} classes. Ask for fewer at a time.", most=MOST_CLASSES)
        )
    anyone = Scenario(parse_class(EVERY_HAND), settings.lineup.seating, settings.rules)
    with running(settings, settings.question.facts(), remarks) as study:
        deals, verdict_deals = settings.sample.deals, verdicts.deals_for(settings)
        grid = against_card.grid_of(settings, study)
        sources = [
            *against_card.sources(grid, scenarios, settings, study),
            *_classes(scenarios, settings, study),
            *(job.source(verdict_deals) for job in verdicts.jobs(settings, scenarios, study)),
            *_grid(anyone, settings, study),
            FeatureJob(anyone, study.seed, ()).source(deals),
            *_contracts(settings, study),
            *_ladder(scenarios, settings, study),
            *_calibration(anyone, settings, study),
        ]
        found = gather_tables(study, sources)
    if "players" in found:
        found["players"] = _merged(found["players"])
    cards = {name: catalog.card_text(card) for name, card in settings.cards.items()}
    if found:
        found["pocket"] = [
            {"bidder": name} | line
            for name, text in cards.items()
            for line in english_lines(parse_card(text))
        ]
    return study.findings(found, pocket_cards=cards, pocket_card=grid and grid.card().toml())


def _calibration(
    anyone: Scenario, settings: CalibrateSettings, study: Study
) -> Iterator[RowSource]:
    # A checkpoint of the first release is whole without these.
    if study.checkpoint.keyed_by_name:
        return
    theirs, jobs = settings.lineup.theirs, list[BidsJob | CountJob]()
    for name, side in settings.studied.items():
        table = replace(anyone, seating=Seating.of(side.partners, theirs.partners))
        jobs.append(BidsJob(table, study.seed, (), name, theirs.name))
    for name, card in settings.cards.items():
        if count := count_of(card):
            table = replace(anyone, seating=anyone.seating.with_bidder(NORTH, card))
            jobs.append(CountJob(table, study.seed, (), name, count))
    deals = max(1, settings.sample.deals // CALIBRATION_SHARE)
    yield from (job.source(deals)._replace(labels=[job.bidder]) for job in jobs)


def _classes(
    scenarios: Sequence[Scenario], settings: CalibrateSettings, study: Study
) -> Iterator[RowSource]:
    question, deals, seed = settings.question, settings.sample.deals, study.seed
    for scenario in scenarios:
        own = AuctionJob(scenario, seed, question.bids_for(scenario))
        if question.declares(scenario):
            job = DeclareJob(scenario, seed, own.bids, also=BIDS)
            read, label = partial(_declare_rows, job), scenario.north.name
            if question.at_a_table and own.may_declare(job, study):
                own.declaring = job
            yield RowSource(
                own if own.declaring else job, deals, ("declare", "bids"), [label], read
            )
        for name, theirs in settings.rivals.items() if question.at_a_table else ():
            tables: tuple[str, ...] = ("auction", "ceilings")
            fight = own
            if theirs != settings.lineup.theirs:
                fight, tables = AuctionJob(facing(scenario, theirs), seed, ()), ("ceilings",)
                if fight.scenario.seats_that_do_not_fit():
                    continue
                fight = own.taking_along(fight, name, study)
            label = f"{scenario.north.name} / {name}"
            yield RowSource(fight, deals, tables, [label], partial(_auction_rows, fight, name))


def _declare_rows(job: DeclareJob, tally: Tally) -> dict[str, list[Row]]:
    heading = ("name", "hand", "by_value", "bid", "usual_bid", "deals")
    kept = (*heading, "make_rate", "mean_score", "break_even_bid")
    columns = [name + end for name in kept for end in ("", "_low", "_high")]
    every_bid = replace(job, bids=BIDS).rows(tally)
    curves = [{name: row[name] for name in columns if name in row} for row in every_bid]
    return {"declare": job.rows(tally), "bids": curves}


def _auction_rows(job: AuctionJob, opponents: str, tally: Tally) -> dict[str, list[Row]]:
    own = [] if opponents in job.rivals else job.rows(tally)
    return {"auction": own, "ceilings": job.ceiling_rows(tally, opponents)}


def _grid(anyone: Scenario, settings: CalibrateSettings, study: Study) -> Iterator[RowSource]:
    lengths, firsts = range(3, LONGEST_COLUMN + 1), dict[str, AuctionJob]()
    cells = itertools.product(settings.rivals.items(), range(5), lengths)
    for (name, theirs), aces, trumps in cells:
        test = ">=" if trumps == LONGEST_COLUMN else "=="
        cell = parse_class(f"aces == {aces} and trumps {test} {trumps}")
        job = AuctionJob(replace(facing(anyone, theirs), north=cell), study.seed, ())
        job.topic = "grid"
        job = firsts.setdefault(cell.hand, job).taking_along(job, name, study)
        heading = {"opponents": name, "aces": aces, "trumps": trumps, "hand": cell.hand}
        heading["frequency"] = cell.sampler.frequency
        deals = max(1, settings.sample.deals // GRID_SHARE) if cell.sampler.count else 0
        label = f"{cell.hand} / {name}"
        yield RowSource(job, deals, ("grid",), [label], partial(_grid_rows, job, heading))


def _grid_rows(job: AuctionJob, heading: Row, tally: Tally) -> dict[str, list[Row]]:
    best, gain = NO_CEILING, stats.Estimate()
    if tally:
        best = ceiling_columns(payoffs := job.ceiling_payoffs(tally, heading["opponents"]))
        gain = ceiling_gain(payoffs, best["best_ceiling"]) if best["best_ceiling"] else gain
    row = heading | {"deals": int(tally["deals"][0]) if tally else 0}
    return {"grid": [row | best | gain.columns("gain_over_pass")]}


def _contracts(settings: CalibrateSettings, study: Study) -> Iterator[RowSource]:
    lineup, deals = settings.lineup, max(1, settings.sample.deals // CONTRACTS_SHARE)
    theirs = replace(lineup.theirs, name="", role="opponents")
    bidders = settings.studied.items()
    for role, (name, side) in zip(("bidder", "strongest"), bidders, strict=False):
        ours = replace(side, name=name, role=role)
        job = DuplicateJob(ours, theirs, settings.rules, study.seed)
        job.find_in(study.checkpoint)
        read = partial(_contract_rows, job, lineup.theirs.name)
        yield RowSource(job, deals, ("contracts",), [name], read)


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
    scenarios: Sequence[Scenario], settings: CalibrateSettings, study: Study
) -> Iterator[RowSource]:
    """Each class that has a bid to judge, under each player."""
    question, asked = settings.question, settings.sample.deals
    judged = [each for each in scenarios if each.north.bid] or scenarios
    for (name, player), scenario in itertools.product(settings.ladder.items(), judged):
        work = asked * LADDER_WORK * settings.lineup.player.cost // player.cost
        deals = max(2, min(asked // LADDER_SHARE, work))
        deals *= LADDER_RAISES if scenario.north.raising else 1
        bid = (scenario.north.bid or question.bids_for(scenario)[0],)
        scenario = replace(scenario, seating=replace(scenario.seating, players=(player,) * 4))
        declaring = DeclareJob(scenario, study.seed, bid)
        bidding = AuctionJob(scenario, study.seed, bid, ceilings=False)
        declaring.topic = bidding.topic = "players"
        label = f"{scenario.north.name} / {name}"
        if question.declares(scenario):
            if question.at_a_table and bidding.may_declare(declaring, study):
                bidding.declaring = declaring
            job = bidding if bidding.declaring else declaring
            yield RowSource(
                job, deals, ("players",), [label], partial(_ladder_rows, declaring, name)
            )
        if question.at_a_table:
            yield RowSource(
                bidding, deals, ("players",), [label], partial(_ladder_rows, bidding, name)
            )


def _ladder_rows(job: ClassJob, player: str, tally: Tally) -> dict[str, list[Row]]:
    row = job.rows(tally)[0]
    declaring = isinstance(job, DeclareJob)
    names = ("make_rate", "mean_score") if declaring else ("gain_over_pass",)
    kept = {name + end: row[name + end] for name in names for end in ("", "_low", "_high")}
    heading = {"player": player} | job.names | {"bid": row["bid"]}
    return {"players": [heading | {"deals" if declaring else "auction_deals": row["deals"]} | kept]}


def _merged(halves: list[Row]) -> list[Row]:
    """Each class's declare and auction figures under a player, on one row."""
    blank: Row = {"deals": None, "auction_deals": None}
    for name in ("make_rate", "mean_score", "gain_over_pass"):
        blank |= stats.Estimate().columns(name)
    rows: dict[tuple[str, str], Row] = {}
    for half in halves:
        heading = {name: value for name, value in half.items() if name not in blank}
        rows.setdefault((half["player"], half["name"]), heading | blank).update(half)
    return list(rows.values())
