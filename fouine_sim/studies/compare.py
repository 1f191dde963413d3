"""Which bidder, or which player, is better, and by how much?"""

import itertools
from dataclasses import dataclass, replace
from typing import ClassVar

from fouine_sim import limits
from fouine_sim.engine.seating import Partners, Seat
from fouine_sim.errors import InputError
from fouine_sim.language import tr
from fouine_sim.runner.jobs import Tally
from fouine_sim.strategy.kinds import Player, Strategy
from fouine_sim.studies import options as read
from fouine_sim.studies.duplicate import TABLES, DuplicateJob, MatchJob
from fouine_sim.studies.lineup import Finder, Side, distinct_names, source_of
from fouine_sim.studies.options import Given
from fouine_sim.studies.result import Findings, Row
from fouine_sim.studies.settings import Dealing, Machine, Record, Sample, house_rules
from fouine_sim.studies.study import running


@dataclass(frozen=True, kw_only=True)
class CompareSettings(Dealing):
    command = "compare"
    sizes: ClassVar[tuple[str, ...]] = ("deals", "matches")

    sides: tuple[Side, ...]
    shared: Side | Player  # the bidders or the player that the sides have in common
    card_play: bool
    matches: int

    @classmethod
    def read(cls, given: Given) -> "CompareSettings":
        card_play = read.flag(given, "card_play")
        matches = read.number(given, "matches", 0, limits.MATCHES, least=0)
        sides, shared = _sides(given, card_play)
        return cls(
            rules=house_rules(given, in_matches=matches > 0),
            sample=Sample.read(given),
            machine=Machine.read(given),
            sides=sides,
            shared=shared,
            card_play=card_play,
            matches=matches,
        )

    def options(self) -> Record:
        names = [source_of(side) for side in self.sides]
        own: Record = {"strategies": names, "card_play": self.card_play, "matches": self.matches}
        shared = {"bidder" if self.card_play else "player": source_of(self.shared)}
        return own | super().options() | shared

    def cast(self) -> dict[str, Strategy]:
        if isinstance(self.shared, Side):
            players = {side.role: side.partners.first.player for side in self.sides}
            return {**self.shared.cast("bidder"), **players}
        bidders = {role: each for side in self.sides for role, each in side.cast(side.role).items()}
        return {"player": self.shared, **bidders}


def _sides(given: Given, card_play: bool) -> tuple[tuple[Side, ...], Side | Player]:
    names = read.arguments(given["strategies"], dicts=True)
    if not 2 <= len(names) <= limits.CONTENDERS or any(name is None for name in names):
        raise InputError(
            tr(
                "Name from 2 to {most} strategies, as in: compare fighter customary",
                most=limits.CONTENDERS,
            )
        )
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
    return tuple(
        replace(side, name=name, role=f"strategy {n}") for n, (side, name) in named
    ), shared


def _playing(bidders: Side, player: Player) -> Side:
    if bidders.own_players:
        raise InputError(
            tr("With --card-play, the players are the ones compared. Drop the @ from --bidder.")
        )
    partners = Partners(*(Seat(seat.bidder, player) for seat in bidders.partners))
    return Side(partners, player.name, player.source)


def compare(settings: CompareSettings) -> Findings:
    sides, sample = settings.sides, settings.sample

    def enough(job: DuplicateJob, tally: Tally) -> bool:
        return job.is_known(tally, sample.precision or 0)

    with running(settings) as study:
        pairs = [(a, b, settings.rules, study.seed) for a, b in itertools.combinations(sides, 2)]
        duplicates = [DuplicateJob(*pair) for pair in pairs]
        # A checkpoint that is shown as it was saved shows its matches too, asked for or not.
        with_matches = settings.matches or study.checkpoint.sizes.get("matches")
        match_jobs = [MatchJob(*pair) for pair in pairs] if with_matches else []
        for each in (*duplicates, *match_jobs):
            study.checkpoint.also_known_as(each.key, each.key_by_name)
        work = [(job, sample.deals) for job in duplicates]
        study.runner.progress.more_follows = bool(match_jobs)
        found = study.runner.tallies(work, enough if sample.precision else None)
        study.runner.progress.shortened_by = "--matches"
        study.runner.progress.more_follows = False
        ends = study.runner.tallies([(job, (settings.matches + 1) // 2) for job in match_jobs])
    tables: dict[str, list[Row]] = {}
    for place, (job, (done, tally)) in enumerate(zip(duplicates, found, strict=True)):
        label = f"{job.a.name} / {job.b.name}"
        if not done:
            study.gaps.add(TABLES, label)
            continue
        for name, rows in job.tables(tally).items():
            tables.setdefault(name, []).extend(rows)
        if ends and ends[place].done:
            tables["pairs"][-1] |= match_jobs[place].columns(ends[place].tally)
        elif ends:
            study.gaps.add(["pairs"], f"{label} (--matches)")
    if len(sides) > 2 and all(done for done, _ in found):
        tables["ranking"] = ranking([side.name for side in sides], tables["pairs"])
    elif len(sides) > 2:
        study.gaps.add(["ranking"])
    return study.findings(tables)


def ranking(names: list[str], pairs: list[Row]) -> list[Row]:
    """One ranks above another only if everyone at its rank clearly beats everyone below."""
    beats = {(row["a"], row["b"]) for row in pairs if row["better"] == "a"}
    beats |= {(row["b"], row["a"]) for row in pairs if row["better"] == "b"}
    wins = {name: sum((name, other) in beats for other in names) for name in names}
    losses = {name: sum((other, name) in beats for other in names) for name in names}
    order = sorted(names, key=lambda name: losses[name] - wins[name])
    rows, rank = [], 1
    for place, name in enumerate(order):
        if all(pair in beats for pair in itertools.product(order[:place], order[place:])):
            rank = place + 1
        close = len(names) - 1 - wins[name] - losses[name]
        record = {"beats": wins[name], "loses_to": losses[name], "too_close": close}
        rows.append({"rank": rank, "name": name} | record)
    return rows
