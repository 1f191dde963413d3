"""The library: a function for each command. See docs/library.md.

`**options` are the commands' shared options, with underscores: deals, seed, threads, player,
effort, bidder, opponents, auction, dealer_must_bid, defenders_score, target, precision, scheduler
and checkpoint; and progress, to force a bar on or off. Studies are imported when first used.
"""

from typing import Any

from fouine_sim.errors import InputError
from fouine_sim.files.reading import PathLike
from fouine_sim.report.data import read_json
from fouine_sim.report.result import Result

HAND_OPTIONS = ("bid", "setting", "by", "trump", "partner", "classes", "after")


def _each(things: tuple[Any, ...]) -> list[Any]:
    """Arguments, whether given one by one or in a list."""
    return [
        each for thing in things for each in (thing if isinstance(thing, list | tuple) else [thing])
    ]


def evaluate(
    *hands: Any,
    bid: Any = None,
    setting: str = "both",
    by: str | None = None,
    trump: str | None = None,
    partner: str | None = None,
    classes: PathLike | None = None,
    after: Any = None,
    **options: Any,
) -> Result:
    """How these hands score against their bids. Tables: declare, auction.

    A hand is a class ("one-ace"), ten cards ("AKT95.A7.Q86.") or a test ("trumps >= 5"); with
    none, every named class. The other options are the command's, such as deals=10**6, seed=1,
    player="expert", bidder="mine.toml" or defenders_score="always".
    """
    from fouine_sim.studies.evaluate import evaluate

    asked = dict(zip(HAND_OPTIONS, (bid, setting, by, trump, partner, classes, after), strict=True))
    return Result(evaluate(_each(hands), asked, options))


def calibrate(*hands: Any, out: PathLike | None = None, **options: Any) -> Result:
    """How high each kind of hand can bid. It takes evaluate's options; `out` is a report folder.

    Tables: declare, bids, auction, ceilings, grid, features, contracts, players, pocket.
    """
    from fouine_sim.report import folder
    from fouine_sim.studies.calibrate import calibrate

    if out is not None:
        folder.check(out)
    asked = {name: options.pop(name, None) for name in HAND_OPTIONS}
    found = calibrate(_each(hands), asked | {"setting": asked["setting"] or "both"}, options)
    if out is not None:
        folder.write(found, out)
    return Result(found)


def redraw(saved: PathLike, out: PathLike) -> Result:
    """Write a report folder again from a calibrate run's JSON, without simulating."""
    from fouine_sim.report import folder

    found = read_json(saved)
    if found.command != "calibrate":
        raise InputError(f"{saved} is from {found.command}. Name the run.json of a calibrate run.")
    folder.check(out)
    try:
        folder.write(found, out)
    except (LookupError, TypeError, AttributeError) as error:
        raise InputError(
            f"{saved} is not as calibrate wrote it ({error!r}). Restore it."
        ) from error
    return Result(found)


def compare(
    *strategies: Any, card_play: bool = False, matches: Any = None, **options: Any
) -> Result:
    """Which bidder, or player, is better. Tables: pairs, sides, levels, parts, kinds, ranking."""
    from fouine_sim.studies.compare import compare

    return Result(compare(_each(strategies), card_play, matches, options))


def advise(hand: str, *, after: Any = None, score: Any = None, **options: Any) -> Result:
    """Every legal call with these ten cards, best first. Tables: calls, trumps."""
    from fouine_sim.studies.advise import advise

    return Result(advise(hand, after, score, options))


def optimize(
    *,
    out: PathLike | None = None,
    against: Any = None,
    start: Any = None,
    max_rules: Any = 6,
    **options: Any,
) -> Result:
    """Search for a bidding card, whose text is `run["card"]`. Tables: margins, card, reply."""
    from fouine_sim.studies.optimize import optimize

    return Result(optimize(out, max_rules, options | {"against": against, "start": start}))


def solve(
    *deals: Any,
    file: PathLike | None = None,
    declarer: str | None = None,
    trump: str | None = None,
    tricks: bool = False,
    leads: bool = False,
    **options: Any,
) -> Result:
    """The declaring team's points with all cards face up. Tables: solutions, leads."""
    from fouine_sim.studies.solve import solve

    asked = {"file": file, "declarer": declarer, "trump": trump, "tricks": tricks, "leads": leads}
    return Result(solve(_each(deals), asked, options))


def simulate(out: PathLike, *, first: Any = 0, **options: Any) -> Result:
    """Write one record a deal to a .parquet, .csv or .jsonl file."""
    from fouine_sim.studies.simulate import simulate

    return Result(simulate(out, first, options))


def replay(log: PathLike, *, deal: Any = None, progress: bool | None = None) -> Result:
    """Check a log against the rules, and show a deal. Tables: deals, calls, tricks."""
    from fouine_sim.studies.replay import replay

    return Result(replay(log, deal, progress))


def strategies(*, check: Any = None, **options: Any) -> Result:
    """List the built-in strategies (table: strategies), or check one (table: checks)."""
    from fouine_sim.studies import strategies

    return Result(strategies.listing() if check is None else strategies.check(check, options))


def load(path: PathLike) -> Result:
    """A result that was saved as JSON."""
    return Result(read_json(path))
