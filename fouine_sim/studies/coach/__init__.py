"""What is each call worth, with any hand after any auction? The numbers for a page to carry."""

import logging
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from fouine_sim import catalog
from fouine_sim.bidders.worths import bound
from fouine_sim.engine.scenario import NORTH
from fouine_sim.errors import InputError
from fouine_sim.files import reading, writing
from fouine_sim.language import marked, tr
from fouine_sim.strategy.kinds import Strategy
from fouine_sim.studies import options as read
from fouine_sim.studies.coach.checking import CheckJob, check
from fouine_sim.studies.coach.fitting import JUMPER, MARGIN_ROOM, Fitter
from fouine_sim.studies.coach.guide import CHAPTER, FIRST_CHAPTER, Guide, Position, Stakes
from fouine_sim.studies.coach.positions import openings, positions
from fouine_sim.studies.learning import BLOCK, MOST_BLOCKS, StoredPlay
from fouine_sim.studies.lineup import Lineup, Side
from fouine_sim.studies.options import Given
from fouine_sim.studies.reply import HOLDINGS
from fouine_sim.studies.result import Findings, Row
from fouine_sim.studies.settings import Dealing, Machine, Record, Sample, house_rules
from fouine_sim.studies.study import running

log = logging.getLogger("fouine_sim")
DEALS = 2_000_000
CUSTOM, WELL, OWN = "custom", "well", "own"
GOOD_BIDDER = "solved"
STAGES = {
    CUSTOM: marked("Trying every call at a table that bids by custom"),
    WELL: marked("Trying every call at a table that bids well"),
    OWN: marked("Trying every call at your table"),
}
# The rows of weights that go to the commonest spots, over all pages. It bounds the file's size.
ROOM = 30_000
DRILLS, OPENING_DEALS = 3000, 100_000
# The page is checked on one position for so many of its deals, within these bounds.
DEALS_A_CHECK, FEWEST_CHECKS, MOST_CHECKS = 10_000, 10, 200
CHECK_DEALS, CHECK_TRIES = 4000, 50


class Coached(NamedTuple):
    """One table that the reader may choose."""

    code: str
    lineup: Lineup
    guide: Guide
    drills: list[Position]


class Coaching(NamedTuple):
    findings: Findings
    tables: list[Coached]


@dataclass(frozen=True, kw_only=True)
class CoachSettings(Dealing):
    command = "coach"

    out: str
    lineup: Lineup
    own_table: bool

    @classmethod
    def read(cls, given: Given) -> "CoachSettings":
        out = read.file(given, "out") or ""
        if Path(out).suffix.lower() not in (".html", ".htm"):
            raise InputError(
                tr("coach writes a web page. Give --out a name that ends in .html, as coach.html.")
            )
        writing.check_writable(reading.named(out))
        return cls(
            out=out,
            rules=house_rules(given, in_matches=True),
            sample=Sample.read(given, DEALS),
            machine=Machine.read(given),
            lineup=Lineup.read(given),
            own_table=any(given.get(name) is not None for name in ("bidder", "opponents")),
        )

    @property
    def lineups(self) -> dict[str, Lineup]:
        if self.own_table:
            return {OWN: self.lineup}
        good = Side.of(catalog.bidder(GOOD_BIDDER), self.lineup.player)
        return {CUSTOM: self.lineup, WELL: Lineup(self.lineup.player, good, good)}

    def options(self) -> Record:
        table = {} if self.own_table else {"bidder": None, "opponents": None}
        return {"out": self.out} | super().options() | self.lineup.options() | table

    def cast(self) -> dict[str, Strategy]:
        return self.lineup.cast() | {"stand-in": catalog.bidder(GOOD_BIDDER)}


def coach(settings: CoachSettings) -> Coaching:
    rules, deals, lineups = settings.rules, settings.sample.deals, settings.lineups
    if deals > (most := BLOCK * MOST_BLOCKS):
        log.warning(tr("A page is fitted on at most {deals:,} deals.", deals=most))
    stakes, stand_ins = Stakes.of(rules), (catalog.bidder(GOOD_BIDDER), catalog.bidder(JUMPER))
    scores = stakes.chapter_scores
    room = ROOM // (len(lineups) * (FIRST_CHAPTER + len(scores) * (MARGIN_ROOM + CHAPTER - 1)))
    with running(settings) as study:
        runner, seed, fits = study.runner, study.seed, []
        store = StoredPlay.of(seed, deals)
        for code, lineup in lineups.items():
            runner.progress.stage(tr(STAGES[code]))
            fits.append(Fitter(runner, store, lineup.seating, stand_ins, rules, room).fit(scores))
        book = bound(HOLDINGS, [page for fit in fits for page in fit.pages])
        runner.progress.stage(tr("Checking the figures by simulation"))
        tables: list[Coached] = []
        rows: dict[str, list[Row]] = {"accuracy": [], "openings": []}
        for (code, lineup), fit in zip(lineups.items(), fits, strict=True):
            guide = Guide(rules, stakes, book, len(tables) * len(fit.pages), fit.grades)
            seating = lineup.seating.with_bidder(NORTH, guide.reader())
            drills = positions(seed, min(DRILLS, max(deals, FEWEST_CHECKS)), seating, rules)
            tables.append(Coached(code, lineup, guide, drills))
            tried = drills[: min(max(deals // DEALS_A_CHECK, FEWEST_CHECKS), MOST_CHECKS)]
            job = CheckJob(tried, seating, rules, seed, min(deals, CHECK_DEALS), CHECK_TRIES)
            accuracy = check(runner, job, [guide.options(each) for each in tried])
            names = {"name": code, "bidder": lineup.ours.name, "opponents": lineup.theirs.name}
            rows["accuracy"].append(names | {"deals": store.blocks * store.size} | accuracy)
            calls = openings(seed, min(deals, OPENING_DEALS), seating, rules)
            rows["openings"] += [{"name": code} | row for row in calls]
    return Coaching(study.findings(rows), tables)
