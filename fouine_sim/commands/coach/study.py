"""What is each call worth, with any hand after any auction? The numbers for a page to carry."""

import logging
from typing import NamedTuple

from fouine_sim import catalog
from fouine_sim.analysis.learning.learner import BLOCK, MOST_BLOCKS, TrainingDeals
from fouine_sim.analysis.learning.reply import HOLDINGS
from fouine_sim.analysis.pocket.grid import Grid
from fouine_sim.analysis.pocket.tables import grid_for
from fouine_sim.bidders.call_models import pack_models
from fouine_sim.commands.coach.checking import AccuracyJob, check
from fouine_sim.commands.coach.fitting import MARGIN_ROOM, Fitter
from fouine_sim.commands.coach.guide import FIRST_SET, SET_SIZE, CallTurn, Guide, Stakes
from fouine_sim.commands.coach.positions import openings, positions
from fouine_sim.commands.coach.seats import plug_ins, stand_in_notice
from fouine_sim.commands.coach.settings import (
    CUSTOM,
    GOOD_BIDDER,
    OWN,
    STUBBORN,
    WELL,
    CoachSettings,
)
from fouine_sim.findings import Findings, Row
from fouine_sim.game.rules import Rules
from fouine_sim.game.tricks import NORTH
from fouine_sim.language import marked, tr
from fouine_sim.options.lineup import Lineup
from fouine_sim.runner.study import Study, running

log = logging.getLogger("fouine_sim")
STAGES = {
    CUSTOM: marked("Trying every call at a table that bids by custom"),
    WELL: marked("Trying every call at a table of experts"),
    STUBBORN: marked("Trying every call at a table that fights back"),
    OWN: marked("Trying every call at your table"),
}
# The rows of weights that go to the commonest states, over all the models for one way of scoring.
# It bounds the file's size.
ROOM = 50_000
DRILLS, OPENING_DEALS = 2000, 100_000
# The page is checked on one position for so many of its deals, within these bounds.
DEALS_A_CHECK, FEWEST_CHECKS, MOST_CHECKS = 10_000, 10, 200
CHECK_DEALS, CHECK_TRIES = 4000, 50


class Coached(NamedTuple):
    """One table that the reader may choose."""

    code: str
    lineup: Lineup
    guide: Guide
    drills: list[CallTurn]
    accuracy: Row
    openings: list[Row]


class Scoring(NamedTuple):
    """All that the page needs on one side of its switch."""

    rules: Rules
    tables: list[Coached]
    grid: Grid


class Coaching(NamedTuple):
    findings: Findings
    scorings: list[Scoring]

    @property
    def tables(self) -> list[Coached]:
        """Under the rules that were asked for."""
        return self.scorings[0].tables


def coach(settings: CoachSettings) -> Coaching:
    if settings.sample.deals > (most := BLOCK * MOST_BLOCKS):
        log.warning(tr("A page is fitted on at most {deals:,} deals.", deals=most))
    with running(settings) as study:
        store = TrainingDeals.of(study.seed, settings.sample.deals)
        scorings = [_scoring(settings, rules, study, store) for rules in settings.offered_rules]
    for bidder in plug_ins(settings.lineup):
        log.warning(stand_in_notice(bidder))
    tables = scorings[0].tables
    rows = {
        "accuracy": [each.accuracy for each in tables],
        "openings": [row for each in tables for row in each.openings],
    }
    return Coaching(study.findings(rows), scorings)


def _scoring(settings: CoachSettings, rules: Rules, study: Study, store: TrainingDeals) -> Scoring:
    runner, seed, deals, lineups = study.runner, study.seed, settings.sample.deals, settings.lineups
    stakes, stand_in, fits = Stakes.of(rules), catalog.bidder(GOOD_BIDDER), []
    scores = stakes.set_scores
    room = ROOM // (len(lineups) * (FIRST_SET + len(scores) * (MARGIN_ROOM + SET_SIZE - 1)))
    grid = grid_for(settings.lineup, rules, study, deals)
    for code, lineup in lineups.items():
        runner.progress.stage(tr(STAGES[code]))
        fits.append(Fitter(runner, store, lineup.seating, stand_in, rules, room).fit(scores))
    packed = pack_models(HOLDINGS, [model for fit in fits for model in fit.models])
    runner.progress.stage(tr("Checking the figures by simulation"))
    tables: list[Coached] = []
    for (code, lineup), fit in zip(lineups.items(), fits, strict=True):
        guide = Guide(rules, stakes, packed, len(tables) * len(fit.models), fit.grades)
        seating = lineup.seating.with_bidder(NORTH, guide.reader())
        drills = positions(seed, min(DRILLS, max(deals, FEWEST_CHECKS)), seating, rules)
        tried = drills[: min(max(deals // DEALS_A_CHECK, FEWEST_CHECKS), MOST_CHECKS)]
        job = AccuracyJob(tried, seating, rules, seed, min(deals, CHECK_DEALS), CHECK_TRIES)
        accuracy: Row = {"name": code, "bidder": lineup.ours.name, "opponents": lineup.theirs.name}
        accuracy["deals"] = store.blocks * store.size
        accuracy |= check(runner, job, [guide.options(each) for each in tried])
        calls = openings(seed, min(deals, OPENING_DEALS), seating, rules)
        shown = [{"name": code} | row for row in calls]
        tables.append(Coached(code, lineup, guide, drills, accuracy, shown))
    return Scoring(rules, tables, grid)
