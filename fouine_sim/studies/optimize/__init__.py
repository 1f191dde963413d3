"""What is the best short bidding card?"""

import logging
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from fouine_sim import catalog, limits
from fouine_sim.catalog.cards import WrittenCard, parse_card
from fouine_sim.catalog.wording import commented, lines_of
from fouine_sim.errors import InputError
from fouine_sim.files import writing
from fouine_sim.files.reading import PathLike
from fouine_sim.runner.runner import Runner
from fouine_sim.strategy.kinds import Bidder, Player
from fouine_sim.studies import options as read
from fouine_sim.studies.duplicate import DuplicateJob, Side
from fouine_sim.studies.optimize import moves
from fouine_sim.studies.optimize.arena import Arena, Store
from fouine_sim.studies.optimize.league import ROUNDS, League
from fouine_sim.studies.optimize.starts import BLOCKER, CREEPER, JUMPER
from fouine_sim.studies.result import Findings, Row
from fouine_sim.studies.study import PLAYING, Study

log = logging.getLogger("fouine_sim")
OPTIONS = (*PLAYING, "checkpoint", "against", "start")
DEALS = 2**19
MOST_RULES = 40


def optimize(out: PathLike | None, max_rules: Any, options: Mapping[str, Any]) -> Findings:
    study = Study("optimize", options, OPTIONS, DEALS)
    if out is not None and Path(out).suffix.lower() != ".toml":
        raise InputError(f"{out} is not named as a bidding card. End its name in .toml.")
    path = None if out is None else writing.check_writable(out)
    max_rules = read.count(max_rules, "--max-rules", MOST_RULES)
    player, customary = study.player(), catalog.bidder("customary")
    against, start = (
        study.bidder(role) if role in study.given else None for role in ("against", "start")
    )
    first = parse_card(catalog.card_text(start)) if start else CREEPER
    name = path.stem[: limits.NAME_LENGTH] if path else "optimized"
    aim = (
        f"The best reply found to {against.name}."
        if against
        else "Found by search, to hold up against any reply."
    )
    found: list[WrittenCard] = []

    def keep(card: WrittenCard) -> None:
        found[:] = [replace(moves.tidied(card), name=name, description=aim)]

    # The deals are part of the question: more of them would be another search, not a longer one.
    with study.running({"max_rules": max_rules, "deals": study.deals}) as runner:
        arena = Arena(runner, Store.of(player, study.seed, study.deals), study.rules)
        league = League.of(arena, max_rules, study.seed, *filter(None, [start]))
        tell = runner.progress.stage
        if path and path.exists():
            log.info("The earlier %s is kept as %s.", path, writing.back_up(path))
        try:
            if len(first.rules) <= max_rules:
                keep(first)
            if against:
                tell(f"Searching for a reply to {against.name}")
                starts = [first, *_as_card(against, max_rules), JUMPER, BLOCKER]
                league.search.best_from(starts, against, keep)
            else:
                league.settle(first, ROUNDS, keep, tell)
            card, text = found[0], _text(found[0], study, [])
            if path:
                writing.write(path, text)
            tell("Searching for the best reply to the new card")
            reply = moves.tidied(league.reply_to(card, card))
            tell("Measuring on fresh deals")
            rivals = {"customary": customary, "start": start, "against": against}
            margins = _margins(card, rivals, reply, player, study, runner)
        except KeyboardInterrupt:
            if path and found:
                writing.write(path, _text(found[0], study, []))
                log.warning("The best card so far is in %s.", path)
            raise
    study.run |= {"out": out and str(out), "card": _text(card, study, margins)}
    if path:
        writing.write(path, study.run["card"])
    return study.findings(margins=margins, card=lines_of(card), reply=lines_of(reply))


def _as_card(bidder: Bidder, max_rules: int) -> list[WrittenCard]:
    """A bidder's own card, if it has a short one: the best reply is often close to it."""
    try:
        card = parse_card(catalog.card_text(bidder))
    except InputError:
        return []
    return [card] * (len(card.rules) <= max_rules)


def _margins(
    card: WrittenCard,
    rivals: dict[str, Bidder | None],
    reply: WrittenCard,
    player: Player,
    study: Study,
    runner: Runner,
) -> list[Row]:
    rivals = rivals | {"best reply": replace(reply, name="best reply").bidder()}
    ours, seated = Side(card.name, card.bidder(), player), {r: b for r, b in rivals.items() if b}
    jobs = [
        DuplicateJob(ours._replace(name=""), Side(role, rival, player), study.rules, study.seed)
        for role, rival in seated.items()
    ]
    standings = runner.tallies([(job, study.deals) for job in jobs])
    return [
        {"role": role, "opponent": rival.name, "deals": done} | job.margin(tally).columns("margin")
        for (role, rival), job, (done, tally) in zip(seated.items(), jobs, standings, strict=True)
    ]


def _text(card: WrittenCard, study: Study, margins: list[Row]) -> str:
    about = [
        f"Found with seed {study.seed}, {study.run['player']} playing the cards; {study.rules}.",
    ]
    for row in margins:
        if row["margin_low"] is not None:
            half = row["margin_high"] - row["margin"]
            about.append(
                f"Points a deal against {row['opponent']}: {row['margin']:+.2f} ±{half:.2f}"
            )
    return commented(card, *about)
