"""Which bidder, or which player, is better, and by how much?"""

import itertools
import logging
from dataclasses import dataclass, replace
from typing import ClassVar

from fouine_sim import limits
from fouine_sim.engine.seating import Partners, Seat
from fouine_sim.errors import InputError
from fouine_sim.game.rules import Rules
from fouine_sim.language import tr
from fouine_sim.runner.jobs import Tally
from fouine_sim.strategy.kinds import Player, Strategy
from fouine_sim.studies import options as read
from fouine_sim.studies import stats
from fouine_sim.studies.duplicate import BETTER, TABLES, DuplicateJob, MatchJob, PairJob
from fouine_sim.studies.lineup import Finder, Side, distinct_names, source_of
from fouine_sim.studies.options import Given
from fouine_sim.studies.result import Findings, Row
from fouine_sim.studies.settings import Dealing, Machine, Record, Sample, house_rules
from fouine_sim.studies.strategies import UNCOMPILED_COST
from fouine_sim.studies.study import running
from fouine_sim.studies.sweep import SweepJob
from fouine_sim.studies.variants import Sweep

log = logging.getLogger("fouine_sim")
# Matches that are played unasked, when something reads the score. The slower a strategy, the
# fewer: their number times its cost stays within the work.
MATCHES, MATCH_WORK, FEWEST_MATCHES = 10_000, 48_000, 20


@dataclass(frozen=True, kw_only=True)
class CompareSettings(Dealing):
    command = "compare"
    sizes: ClassVar[tuple[str, ...]] = ("deals", "matches")

    sides: tuple[Side, ...]
    shared: Side | Player  # the bidders or the player that the sides have in common
    card_play: bool
    matches: int
    against: Side | None = None
    sweep: Sweep | None = None
    variants: tuple[Side, ...] = ()  # of the first side, for each value of the sweep

    @classmethod
    def read(cls, given: Given) -> "CompareSettings":
        card_play = read.flag(given, "card_play")
        sweep = None if given.get("vary") is None else Sweep.read(given["vary"])
        if sweep and card_play:
            raise InputError(tr("--vary is for a bidding card, not a player. Drop --card-play."))
        sides, shared = _sides(given, card_play)
        against = None if given.get("against") is None else sides.pop()
        variants = sweep.variants(sides[0]) if sweep else []
        if len(sides) == 1 and not against:
            log.warning(
                tr(
                    "No opponent is named, so each variant meets {name} as it is written. "
                    "For another, add --against.",
                    name=sides[0].name,
                )
            )
        usual = _unasked([*sides, *filter(None, [against])], read.rules(given))
        matches = read.number(given, "matches", usual, limits.MATCHES, least=0)
        return cls(
            rules=house_rules(given, in_matches=matches > 0),
            sample=Sample.read(given),
            machine=Machine.read(given),
            sides=tuple(sides),
            shared=shared,
            card_play=card_play,
            matches=matches,
            against=against,
            sweep=sweep,
            variants=tuple(variants),
        )

    @property
    def meetings(self) -> list[tuple[Side, Side]]:
        """Who meets whom. In a sweep, a rival meets every variant."""
        ours = self.variants or self.sides[:1]
        if self.against:
            return [(side, self.against) for side in (*ours, *self.sides[1:])]
        if self.sweep:
            return [(side, rival) for rival in self.sides[1:] or self.sides for side in ours]
        return list(itertools.combinations(self.sides, 2))

    def options(self) -> Record:
        names = [source_of(side) for side in self.sides]
        own: Record = {"strategies": names, "card_play": self.card_play, "matches": self.matches}
        own |= {"against": source_of(self.against)} if self.against else {}
        own |= {"vary": str(self.sweep)} if self.sweep else {}
        shared = {"bidder" if self.card_play else "player": source_of(self.shared)}
        return own | super().options() | shared

    def cast(self) -> dict[str, Strategy]:
        sides = {side.role: side for pair in self.meetings for side in pair}.values()
        if isinstance(self.shared, Side):
            players = {side.role: side.partners.first.player for side in sides}
            return {**self.shared.cast("bidder"), **players}
        bidders = {role: each for side in sides for role, each in side.cast(side.role).items()}
        return {"player": self.shared, **bidders}


def _reads_score(side: Side) -> bool:
    return any(each.reads_score for seat in side.partners for each in seat)


def _unasked(sides: list[Side], rules: Rules) -> int:
    """How many matches to play without --matches."""
    if not (rules.reads_score or any(map(_reads_score, sides))):
        return 0
    seated = (each for side in sides for seat in side.partners for each in seat)
    cost = max(each.cost if each.compiles else UNCOMPILED_COST for each in seated)
    return max(FEWEST_MATCHES, min(MATCHES, MATCH_WORK // cost))


def _sides(given: Given, card_play: bool) -> tuple[list[Side], Side | Player]:
    """The one named by --against comes last."""
    names, against = read.arguments(given["strategies"], dicts=True), given.get("against")
    least = 2 if against is None and given.get("vary") is None else 1
    if not least <= len(names) <= limits.CONTENDERS or any(name is None for name in names):
        raise InputError(
            tr(
                "Name from {least} to {most} strategies, as in: compare fighter customary",
                least=least,
                most=limits.CONTENDERS,
            )
        )
    names += [] if against is None else [against]
    if card_play and given.get("player") is not None:
        raise InputError(tr("With --card-play, the players are the ones compared. Drop --player."))
    if not card_play and given.get("bidder") is not None:
        raise InputError(
            tr("--bidder is for --card-play. To compare a bidder, name it with the others.")
        )
    shared: Side | Player
    with Finder(given) as find:
        if card_play:
            players, bidder = [find.player(name) for name in names], given.get("bidder")
            shared = find.side("customary" if bidder is None else bidder, players[0])
            sides = [_playing(shared, player) for player in players]
        else:
            shared = find.player(given.get("player"))
            sides = [find.side(name, shared) for name in names]
    named = enumerate(zip(sides, distinct_names(sides), strict=True), 1)
    return [replace(side, name=name, role=f"strategy {n}") for n, (side, name) in named], shared


def _playing(bidders: Side, player: Player) -> Side:
    if bidders.own_players:
        raise InputError(
            tr("With --card-play, the players are the ones compared. Drop the @ from --bidder.")
        )
    partners = Partners(*(Seat(seat.bidder, player) for seat in bidders.partners))
    return Side(partners, player.name, player.source)


def _jobs(settings: CompareSettings, seed: int) -> list[DuplicateJob | SweepJob]:
    """Their pairs, in order, are the run's meetings."""
    if not settings.sweep:
        return [DuplicateJob(a, b, settings.rules, seed) for a, b in settings.meetings]
    groups = [list(own) for _, own in itertools.groupby(settings.meetings, lambda m: m[1].role)]
    return [
        SweepJob([side for side, _ in own], settings.sweep.values, own[0][1], settings.rules, seed)
        for own in groups
    ]


def compare(settings: CompareSettings) -> Findings:
    sides, sample = settings.sides, settings.sample

    def enough(job: DuplicateJob | SweepJob, tally: Tally) -> bool:
        return job.is_known(tally, sample.precision or 0)

    with running(settings) as study:
        duplicates = _jobs(settings, study.seed)
        # A checkpoint that is shown as it was saved has its own matches, whatever is asked now.
        pairs = settings.meetings if study.options["matches"] else []
        match_jobs = [MatchJob(a, b, settings.rules, study.seed) for a, b in pairs]
        for each in (*duplicates, *match_jobs):
            if isinstance(each, PairJob):
                study.checkpoint.also_known_as(each.key, each.key_by_name)
        work = [(job, sample.deals) for job in duplicates]
        study.runner.progress.more_follows = bool(match_jobs)
        found = study.runner.tallies(work, enough if sample.precision else None)
        study.runner.progress.shortened_by = "--matches"
        study.runner.progress.more_follows = False
        ends = study.runner.tallies([(job, (settings.matches + 1) // 2) for job in match_jobs])
    tables: dict[str, list[Row]] = {}
    for job, (done, tally) in zip(duplicates, found, strict=True):
        if done:
            for name, rows in job.tables(tally).items():
                tables.setdefault(name, []).extend(rows)
        else:
            for a, b in job.pairs:
                study.gaps.add(["pairs"] if settings.sweep else TABLES, f"{a.name} / {b.name}")
    shown = {(row["a"], row["b"]): row for row in tables.get("pairs", ())}
    for match, (done, tally) in zip(match_jobs, ends, strict=True):
        row = shown.get((match.a.name, match.b.name))
        if row and done:
            row |= match.columns(tally)
        elif row:
            study.gaps.add(["pairs"], f"{match.a.name} / {match.b.name} (--matches)")
    met = (side for pair in settings.meetings for side in pair)
    readers = list(dict.fromkeys(side.name for side in met if _reads_score(side)))
    for names, row in shown.items():
        row |= verdict_columns(row, settings.rules.reads_score or bool({*names} & {*readers}))
        if "matches" not in row:
            row |= stats.Estimate().columns("deals_a_match")
    if len(sides) > 2 and not (settings.against or settings.sweep):
        if all(done for done, _ in found):
            tables["ranking"] = ranking([side.name for side in sides], tables["pairs"])
        else:
            study.gaps.add(["ranking"])
    return study.findings(tables, reads_score=readers)


def margin_sign(pair: Row) -> int:
    return stats.sign(pair.get("margin_low"), pair.get("margin_high"))


def match_sign(pair: Row) -> int:
    """1 if a clearly wins more matches than b, -1 if fewer, else 0."""
    if pair.get("win_rate") is None:
        return 0
    return stats.sign(pair["win_rate_low"] - 0.5, pair["win_rate_high"] - 0.5)


def verdict_columns(pair: Row, reads_score: bool) -> Row:
    """Single deals start from 0 to 0, so only matches can rank what reads the score."""
    if pair.get("matches") and (reads_score or match_sign(pair)):
        return {"better": BETTER[match_sign(pair)], "decided_by": "matches"}
    return {"better": BETTER[margin_sign(pair)], "decided_by": "margin"}


def ranking(names: list[str], pairs: list[Row]) -> list[Row]:
    """One ranks above another only if everyone at its rank clearly beats everyone below."""
    beats = {(row["a"], row["b"]) for row in pairs if row["better"] == "a"}
    beats |= {(row["b"], row["a"]) for row in pairs if row["better"] == "b"}
    wins = {name: sum((name, other) in beats for other in names) for name in names}
    losses = {name: sum((other, name) in beats for other in names) for name in names}
    # Between equal records, the record on points sets the order of the rows, but not the rank.
    on_points = dict.fromkeys(names, 0)
    for row in pairs:
        on_points[row["a"]] += margin_sign(row)
        on_points[row["b"]] -= margin_sign(row)
    order = sorted(names, key=lambda name: (losses[name] - wins[name], -on_points[name]))
    rows, rank = [], 1
    for place, name in enumerate(order):
        if all(pair in beats for pair in itertools.product(order[:place], order[place:])):
            rank = place + 1
        close = len(names) - 1 - wins[name] - losses[name]
        record = {"beats": wins[name], "loses_to": losses[name], "too_close": close}
        rows.append({"rank": rank, "name": name} | record)
    return rows
