"""Which bidder, or which player, is better, and by how much?"""

import itertools
from collections.abc import Mapping, Sequence
from typing import Any

from fouine_sim import catalog, limits
from fouine_sim.errors import InputError
from fouine_sim.runner.jobs import Tally
from fouine_sim.strategy.kinds import Strategy
from fouine_sim.studies import options as read
from fouine_sim.studies import stats
from fouine_sim.studies.duplicate import DuplicateJob, MatchJob, Side
from fouine_sim.studies.result import Findings, Row
from fouine_sim.studies.study import PLAYING, Study

OPTIONS = (*PLAYING, "bidder", "checkpoint", "precision")


def compare(
    names: Sequence[Any], card_play: bool, matches: Any, options: Mapping[str, Any]
) -> Findings:
    study = Study("compare", options, OPTIONS)
    if not 2 <= len(names) <= limits.CONTENDERS:
        raise InputError(
            f"Name from 2 to {limits.CONTENDERS} strategies, as in: compare fighter customary"
        )
    matches = 0 if matches is None else read.count(matches, "--matches", limits.MATCHES, least=0)
    sides, sources = _sides(study, names, card_play)
    pairs = [(a, b, study.rules, study.seed) for a, b in itertools.combinations(sides, 2)]
    duplicates = [DuplicateJob(*pair) for pair in pairs]
    match_jobs = [MatchJob(*pair) for pair in pairs] if matches else []

    def enough(job: DuplicateJob, tally: Tally) -> bool:
        return stats.is_within(job.margin(tally), tally["states"].sum(), study.precision or 0)

    question = {"strategies": sources, "card_play": bool(card_play)}
    with study.running(question, deals=study.deals, matches=matches) as runner:
        work = [(job, study.deals) for job in duplicates]
        found = runner.tallies(work, enough if study.precision else None)
        ends = runner.tallies([(job, (matches + 1) // 2) for job in match_jobs])
    tables: dict[str, list[Row]] = {}
    for job, (_, tally) in zip(duplicates, found, strict=True):
        for name, rows in job.tables(tally).items():
            tables.setdefault(name, []).extend(rows)
    for row, match_job, (_, tally) in zip(tables["pairs"], match_jobs, ends, strict=False):
        row |= match_job.columns(tally)
    if len(sides) > 2:
        tables["ranking"] = ranking([side.name for side in sides], tables["pairs"])
    return study.findings(**tables)


def _sides(study: Study, names: Sequence[Any], card_play: bool) -> tuple[list[Side], list[str]]:
    if card_play and "player" in study.given:
        raise InputError("With --card-play, the players are the ones compared. Drop --player.")
    if not card_play and "bidder" in study.given:
        raise InputError(
            "--bidder is for --card-play. To compare a bidder, name it with the others."
        )
    found: Sequence[Strategy]
    if card_play:
        bidder, found = study.bidder("bidder"), [study.find_player(name) for name in names]
        seats = [(bidder, each) for each in found]
    else:
        player, found = study.player(), [catalog.bidder(name) for name in names]
        seats = [(each, player) for each in found]
    sources = [study.use(each) for each in found]
    labels = distinct_names(found)
    return [Side(label, *seat) for label, seat in zip(labels, seats, strict=True)], sources


def distinct_names(strategies: Sequence[Strategy]) -> list[str]:
    """Their own names where those differ; else their files; else numbered."""
    names = [each.name for each in strategies]
    names = [
        each.source or each.name if names.count(each.name) > 1 else each.name for each in strategies
    ]
    repeats = [names[:place].count(name) for place, name in enumerate(names)]
    return [f"{name} ({n + 1})" if n else name for name, n in zip(names, repeats, strict=True)]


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
