"""Where does this way of bidding lose points?"""

import logging
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from fouine_sim.catalog.teams import Team, team_named
from fouine_sim.engine.play import reads_auction
from fouine_sim.engine.seating import Seating
from fouine_sim.errors import InputError
from fouine_sim.files import writing
from fouine_sim.game.auction import PASS
from fouine_sim.language import tr
from fouine_sim.strategy.kinds import Bidder, Strategy
from fouine_sim.studies import options as read
from fouine_sim.studies import reply
from fouine_sim.studies.audit import mending, words
from fouine_sim.studies.audit.leak import Leak
from fouine_sim.studies.audit.search import LEAST_GAIN, MOST_LEAKS, Audited, NotSaved, Search
from fouine_sim.studies.audit.table import Table
from fouine_sim.studies.duplicate import DuplicateJob
from fouine_sim.studies.lineup import Finder, Lineup, Side, source_of
from fouine_sim.studies.options import Given
from fouine_sim.studies.result import Findings, Row
from fouine_sim.studies.settings import Dealing, Machine, Record, Sample, house_rules
from fouine_sim.studies.strategies import UNCOMPILED_COST
from fouine_sim.studies.study import Study, running

log = logging.getLogger("fouine_sim")
DEALS = 2_000_000
# Players who read the calls must play a deal again for each auction that is tried on it.
REPLAYING_COST = 8


@dataclass(frozen=True, kw_only=True)
class AuditSettings(Dealing):
    command = "audit"
    # The deals are part of the question: more of them would be another search, not a longer one.
    sizes: ClassVar[tuple[str, ...]] = ()
    incidental: ClassVar[tuple[str, ...]] = ("out",)

    out: str | None
    lineup: Lineup
    card: str | None  # the audited bidder's text, if it is a card that can take more rules
    slowed_by: str | None  # the strategy for whose sake the default number of deals was cut

    @classmethod
    def read(cls, given: Given) -> "AuditSettings":
        out, lineup = read.file(given, "out"), _lineup(given)
        writes_card = out is not None and Path(out).suffix.lower() == ".toml"
        if out is not None and not writes_card:
            writing.check_apart(out, map(source_of, lineup.cast().values()))
        cost, slowest = _cost(lineup.seating)
        return cls(
            out=out,
            lineup=lineup,
            card=_card(lineup.ours.partners.first.bidder, writes_card),
            slowed_by=slowest.name if cost > 1 and given.get("deals") is None else None,
            rules=house_rules(given),
            sample=Sample.read(given, max(DEALS // cost, 1)),
            machine=Machine.read(given),
        )

    @property
    def bidder(self) -> Bidder:
        return self.lineup.ours.partners.first.bidder

    def options(self) -> Record:
        return {"out": self.out} | super().options() | self.lineup.options()

    def unsaid(self) -> tuple[str, ...]:
        """The bidder is the command's argument."""
        return ("bidder",)

    def cast(self) -> dict[str, Strategy]:
        return self.lineup.cast()


def _lineup(given: Given) -> Lineup:
    name, partner, them = (given.get(key) for key in ("bidder", "partner_bidder", "opponents"))
    if name is None:
        raise InputError(tr("Name the bidder to audit, as in: fouine-sim audit customary"))
    team = team_named(name)
    if partner is not None and team.second is not None:
        raise InputError(
            tr("The team names a partner already. Give a team or --partner-bidder, but not both.")
        )
    with Finder(given) as find:
        player = find.player(given.get("player"))
        ours = find.side(team if partner is None else Team(team.first, partner), player)
        return Lineup(player, ours, find.side(Team(team.first) if them is None else them, player))


def _cost(seating: Seating) -> tuple[int, Strategy]:
    """Roughly, in audits with `club`; and the strategy that costs most."""
    costs: dict[Strategy, int] = {
        each: each.cost if each.compiles else UNCOMPILED_COST
        for each in (*seating.players, *seating.bidders)
    }
    for player in dict.fromkeys(seating.players):
        costs[player] *= REPLAYING_COST if reads_auction([player]) else 1
    slowest = max(costs, key=costs.__getitem__)
    return costs[slowest], slowest


def _card(bidder: Bidder, is_needed: bool) -> str | None:
    try:
        text = mending.own_text(bidder)
        mending.with_rules(text, [Leak(PASS).written] * MOST_LEAKS, [""] * MOST_LEAKS)
    except InputError as error:
        if not is_needed:
            return None
        advice = tr("So --out cannot be a .toml. Without one, the audit still lists the rules.")
        raise InputError(f"{error} {advice}") from None
    return text


def audit(settings: AuditSettings) -> Findings:
    tables, card = dict[str, list[Row]](), None
    with running(settings) as study:
        audited = _leaks(settings, study)
        if row := _reply(settings, study):
            tables["reply"] = [row]
    if audited:
        tables |= {"leaks": audited.rows, "mended": [audited.mended]}
        # A frozen checkpoint's rules may have been found for another card.
        if settings.card is not None and not study.checkpoint.frozen:
            card = _mended(settings.card, audited, settings)
    found = study.findings(
        tables,
        audited=settings.bidder.name,
        team=settings.lineup.ours.name,
        opponents_name=settings.lineup.theirs.name,
        reads_score=settings.bidder.reads_score,
        slowed_by=settings.slowed_by,
        least_gain=LEAST_GAIN,
        card=card,
    )
    found.run["repeat"].insert(2, source_of(settings.lineup.ours))
    return found


def _leaks(settings: AuditSettings, study: Study) -> Audited | None:
    table = Table(settings.lineup.ours.partners, settings.lineup.theirs.partners, settings.rules)
    try:
        return Search(study.runner, table, study.seed, settings.sample.deals).run()
    except NotSaved:
        study.gaps.add(["leaks", "mended"])
        return None


def _reply(settings: AuditSettings, study: Study) -> Row | None:
    ours, deals, runner = settings.lineup.ours, settings.sample.deals, study.runner
    effort = -(-reply.DEALS * deals // DEALS)
    found = reply.best_reply(
        runner, study.seed, ours.partners, settings.lineup.player, settings.rules, effort
    )
    runner.progress.stage(tr("Measuring the reply on fresh deals"))
    job = DuplicateJob(
        Side(found, "reply"), Side(ours.partners, "bidder"), settings.rules, study.seed
    )
    ((done, tally),) = runner.tallies([(job, deals)])
    if not done:
        study.gaps.add(["reply"])
        return None
    return {"bidder": ours.name, **job.margin(tally).columns("gain"), "deals": done}


def _mended(card: str, audited: Audited, settings: AuditSettings) -> str:
    remarks = [
        tr(
            "From an audit: {habit} {mend} Alone, this gains {gain:.2f} points a deal against "
            "{opponents}.",
            habit=words.habit_in_words(row),
            mend=words.mend_in_words(row),
            gain=row["gain"],
            opponents="".join(filter(str.isprintable, settings.lineup.theirs.name)),
        )
        for row in audited.rows
    ]
    return mending.with_rules(card, [leak.written for leak in audited.leaks], remarks)
