"""The library: a function for each command. See docs/library.md.

Each function hands its arguments to its study's settings, which read them as they read a command
line. Studies are imported when first used.
"""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, SupportsInt, TypeAlias

from fouine_sim import catalog
from fouine_sim.catalog.teams import Team
from fouine_sim.errors import InputError
from fouine_sim.files.reading import PathLike
from fouine_sim.formats.results.saved import read_result
from fouine_sim.keywords import library_function
from fouine_sim.language import tr
from fouine_sim.report.result import Result
from fouine_sim.stepping import Deal as Deal
from fouine_sim.strategy.kinds import Strategy

if TYPE_CHECKING:
    import pandas as pd
    from distributed import Client

    from fouine_sim.options.values import Given

Count: TypeAlias = SupportsInt | str  # 5000, or "5k"
Flag: TypeAlias = bool | str
# A built-in, a card as a file or a dict, file.py:function, a strategy, or a team of bidders.
Named: TypeAlias = PathLike | Strategy | Mapping[str, object] | Team
Calls: TypeAlias = Count | Iterable[Count]  # "50,pass", or [50, "pass"]


@library_function
def evaluate(
    *hands: str | Iterable[str],
    bid: Count | Iterable[Count] | None = None,
    setting: str | None = None,
    by: str | None = None,
    trump: str | None = None,
    partner: str | None = None,
    classes: PathLike | None = None,
    after: Calls | None = None,
    deals: Count | None = None,
    seed: Count | None = None,
    precision: float | str | None = None,
    full: Flag | None = None,
    player: Named | None = None,
    effort: Count | None = None,
    bidder: Named | None = None,
    opponents: Named | None = None,
    auction: str | None = None,
    dealer_must_bid: Flag | None = None,
    defenders_score: str | None = None,
    target: Count | None = None,
    lose_at: Count | None = None,
    threads: Count | None = None,
    scheduler: "str | Client | None" = None,
    progress: Flag | None = None,
    checkpoint: PathLike | None = None,
    lang: str | None = None,
) -> Result:
    """Whether each hand's bid is its best call.

    Tables: verdicts, lengths, defenders, declare, auction.

    A hand is a class ("one-ace"), ten cards ("AKT95.A7.Q86.") or a test ("trumps >= 5"). With
    none, every named class is shown. Each row gets a million deals, unless `deals` is given.

    full: Print every table, not only the verdicts. The result holds them all either way.
    """
    given = dict(locals())
    from fouine_sim.commands.evaluate.settings import EvaluateSettings
    from fouine_sim.commands.evaluate.study import evaluate

    return Result(evaluate(EvaluateSettings.read(given)))


@library_function
def calibrate(
    *hands: str | Iterable[str],
    out: PathLike | None = None,
    bid: Count | Iterable[Count] | None = None,
    setting: str | None = None,
    by: str | None = None,
    trump: str | None = None,
    partner: str | None = None,
    classes: PathLike | None = None,
    after: Calls | None = None,
    deals: Count | None = None,
    seed: Count | None = None,
    player: Named | None = None,
    effort: Count | None = None,
    bidder: Named | None = None,
    opponents: Named | None = None,
    auction: str | None = None,
    dealer_must_bid: Flag | None = None,
    defenders_score: str | None = None,
    target: Count | None = None,
    lose_at: Count | None = None,
    threads: Count | None = None,
    scheduler: "str | Client | None" = None,
    progress: Flag | None = None,
    checkpoint: PathLike | None = None,
    lang: str | None = None,
) -> Result:
    """How high each kind of hand can bid. Hands are as for evaluate.

    Tables: those of evaluate, and bids, ceilings, grid, features, contracts, calibration, counts,
    players, pocket.

    out: A folder for the report and its charts.
    """
    return calibration(dict(locals()))


def calibration(given: "Given") -> Result:
    """A calibrate run, and its folder if one is named."""
    from fouine_sim.commands.calibrate import folder
    from fouine_sim.commands.calibrate.settings import CalibrateSettings
    from fouine_sim.commands.calibrate.study import calibrate
    from fouine_sim.options import values as options

    if (out := options.file(given, "out")) is not None:
        folder.check(out)
    found = calibrate(CalibrateSettings.read(given))
    if out is not None:
        folder.write(found, out)
    return Result(found)


@library_function
def redraw(saved: PathLike, out: PathLike, *, lang: str | None = None) -> Result:
    """Write a report folder again from a calibrate run's JSON, without simulating."""
    from fouine_sim.commands.calibrate import folder

    found = read_result(saved)
    if not found.run:
        raise InputError(
            tr("{path} holds tables alone. Name the run.json of a calibrate run.", path=saved)
        )
    if found.command != "calibrate":
        raise InputError(
            tr(
                "{path} is from {command}. Name the run.json of a calibrate run.",
                path=saved,
                command=found.command,
            )
        )
    folder.check(out)
    try:
        folder.write(found, out)
    except (LookupError, TypeError, AttributeError) as error:
        raise InputError(
            tr(
                "{path} is not as calibrate wrote it ({cause}). Restore it.",
                path=saved,
                cause=repr(error),
            )
        ) from error
    return Result(found)


@library_function
def compare(
    *strategies: Named | Iterable[Named],
    card_play: Flag | None = False,
    against: Named | None = None,
    vary: str | Mapping[str, Iterable[Count]] | None = None,
    matches: Count | None = None,
    deals: Count | None = None,
    seed: Count | None = None,
    precision: float | str | None = None,
    player: Named | None = None,
    effort: Count | None = None,
    bidder: Named | None = None,
    auction: str | None = None,
    dealer_must_bid: Flag | None = None,
    defenders_score: str | None = None,
    target: Count | None = None,
    lose_at: Count | None = None,
    threads: Count | None = None,
    scheduler: "str | Client | None" = None,
    progress: Flag | None = None,
    checkpoint: PathLike | None = None,
    lang: str | None = None,
) -> Result:
    """Which bidder, or player, is better. Tables: pairs, sides, levels, parts, kinds, ranking.

    card_play: Compare players, not bidders.
    against: Each strategy meets this one alone.
    vary: A variant of the first card for each value of a named number, as in "base=30:45",
        "base=30,35,40" or {"base": range(30, 46)}.
    matches: Also play this many whole matches, in pairs. Default: 10,000 if the scoring rule or a
        strategy reads the score (fewer for slow players), else 0.
    bidder: How both sides bid, with card_play. Default: "customary".
    """
    given = dict(locals())
    from fouine_sim.commands.compare.settings import CompareSettings
    from fouine_sim.commands.compare.study import compare

    return Result(compare(CompareSettings.read(given)))


@library_function
def advise(
    hand: str,
    *,
    after: Calls | None = None,
    score: str | Iterable[Count] | None = None,
    played: str | Iterable[str] | None = None,
    trump: str | None = None,
    seat: str | None = None,
    dealer: str | None = None,
    deals: Count | None = None,
    seed: Count | None = None,
    player: Named | None = None,
    effort: Count | None = None,
    bidder: Named | None = None,
    opponents: Named | None = None,
    auction: str | None = None,
    dealer_must_bid: Flag | None = None,
    defenders_score: str | None = None,
    target: Count | None = None,
    lose_at: Count | None = None,
    threads: Count | None = None,
    scheduler: "str | Client | None" = None,
    progress: Flag | None = None,
    checkpoint: PathLike | None = None,
    lang: str | None = None,
) -> Result:
    """Every legal call with these ten cards, best first. Tables: calls, trumps, meanings.

    score: Our total and theirs, as in (250, 180), to rank calls by the chance of the match.
    played: Every card so far, as in "KH 5H", or "none", to rank cards instead. Table: cards.
        `hand` is then the ten cards dealt, and `after` the whole auction.
    trump: The trump that was named, with `played`.
    seat: Where you sit, with `played`: "N", "E", "S" or "W".
    dealer: Who dealt, with `played`.
    bidder: How your side bids. Default: "tuned".
    opponents: How their side bids. Default: "customary".
    """
    return advice(dict(locals()))


def advice(given: "Given") -> Result:
    """On a card or on a call, whichever is asked."""
    from fouine_sim.commands.advise.card_settings import CardSettings, is_about_a_card
    from fouine_sim.commands.advise.card_study import advise_a_card
    from fouine_sim.commands.advise.settings import AdviseSettings
    from fouine_sim.commands.advise.study import advise

    if is_about_a_card(given):
        return Result(advise_a_card(CardSettings.read(given)))
    return Result(advise(AdviseSettings.read(given)))


@library_function
def coach(
    out: PathLike,
    *,
    deals: Count | None = None,
    seed: Count | None = None,
    player: Named | None = None,
    effort: Count | None = None,
    bidder: Named | None = None,
    opponents: Named | None = None,
    auction: str | None = None,
    dealer_must_bid: Flag | None = None,
    defenders_score: str | None = None,
    target: Count | None = None,
    lose_at: Count | None = None,
    threads: Count | None = None,
    scheduler: "str | Client | None" = None,
    progress: Flag | None = None,
    lang: str | None = None,
) -> Result:
    """Write a page for the phone, with advice on any hand and a drill. Tables: accuracy, openings.

    out: A .html file.
    bidder: How your partner bids. With this or `opponents`, the page is for that table alone.
    """
    return coaching(dict(locals()))


def coaching(given: "Given") -> Result:
    """A coach run, and its page."""
    from fouine_sim.commands.coach.page import render
    from fouine_sim.commands.coach.settings import CoachSettings
    from fouine_sim.commands.coach.study import coach
    from fouine_sim.files import writing

    settings = CoachSettings.read(given)
    found = coach(settings)
    writing.write(settings.out, render(found))
    return Result(found.findings)


@library_function
def optimize(
    *,
    out: PathLike | None = None,
    against: Named | None = None,
    start: Named | None = None,
    max_rules: Count | None = None,
    deals: Count | None = None,
    seed: Count | None = None,
    player: Named | None = None,
    effort: Count | None = None,
    auction: str | None = None,
    dealer_must_bid: Flag | None = None,
    defenders_score: str | None = None,
    target: Count | None = None,
    lose_at: Count | None = None,
    threads: Count | None = None,
    scheduler: "str | Client | None" = None,
    progress: Flag | None = None,
    checkpoint: PathLike | None = None,
    lang: str | None = None,
) -> Result:
    """Search for a bidding card, whose text is `run["card"]`. Tables: margins, card, reply.

    out: A .toml file for the card.
    against: Find the best reply to this bidder alone.
    start: Improve this card.
    max_rules: Keep the card this short. Default: 6.
    """
    given = dict(locals())
    from fouine_sim.commands.optimize.settings import OptimizeSettings
    from fouine_sim.commands.optimize.study import optimize

    return Result(optimize(OptimizeSettings.read(given)))


@library_function
def audit(
    bidder: Named,
    *,
    out: PathLike | None = None,
    opponents: Named | None = None,
    partner_bidder: Named | None = None,
    deals: Count | None = None,
    seed: Count | None = None,
    player: Named | None = None,
    effort: Count | None = None,
    auction: str | None = None,
    dealer_must_bid: Flag | None = None,
    defenders_score: str | None = None,
    target: Count | None = None,
    lose_at: Count | None = None,
    threads: Count | None = None,
    scheduler: "str | Client | None" = None,
    progress: Flag | None = None,
    checkpoint: PathLike | None = None,
    lang: str | None = None,
) -> Result:
    """Where a way of bidding loses points. Tables: reply, leaks, mended.

    For a card, `run["card"]` is its text with the mending rules added.

    bidder: The one to audit. In a team such as "mine.toml+customary", it is the first.
    out: A .toml for the mended card, a .png or .svg for the chart, or any file that `save` writes.
    opponents: Those against whom its habits are judged. Default: the bidder itself.
    partner_bidder: How its partner bids. Default: the bidder itself.
    deals: Scales the whole effort. Default: 2M, or fewer with a slow strategy.
    """
    given = dict(locals())
    from fouine_sim.commands.audit.settings import AuditSettings
    from fouine_sim.commands.audit.study import audit
    from fouine_sim.report.result import check_out

    settings = AuditSettings.read(given)
    if settings.out is not None:
        check_out(settings.out, "audit")
    result = Result(audit(settings))
    if settings.out is not None:
        result.save(settings.out)
    return result


@library_function
def solve(
    *deals: str | Iterable[str],
    file: PathLike | None = None,
    declarer: str | None = None,
    trump: str | None = None,
    leader: str | None = None,
    tricks: Flag | None = False,
    leads: Flag | None = False,
    threads: Count | None = None,
    scheduler: "str | Client | None" = None,
    progress: Flag | None = None,
    checkpoint: PathLike | None = None,
    lang: str | None = None,
) -> Result:
    """The declaring team's points with all cards face up. Tables: solutions, leads.

    deals: Whole deals or endings, in PBN.
    file: A file of deals, in their place.
    declarer: "N" (the default), "E", "S" or "W".
    trump: "S", "H", "D" or "C". Default: the declarer's best suit.
    leader: The seat on lead. Default: the declarer.
    tricks: Count tricks, not points.
    leads: Also give the value of each lead.
    """
    given = dict(locals())
    from fouine_sim.commands.solve.settings import SolveSettings
    from fouine_sim.commands.solve.study import solve

    return Result(solve(SolveSettings.read(given)))


@library_function
def simulate(
    out: PathLike | None = None,
    *,
    first: Count | None = 0,
    hand: str | None = None,
    measure: str | Iterable[str] | None = None,
    all_contracts: Flag | None = False,
    deals: Count | None = None,
    seed: Count | None = None,
    player: Named | None = None,
    effort: Count | None = None,
    bidder: Named | None = None,
    opponents: Named | None = None,
    auction: str | None = None,
    dealer_must_bid: Flag | None = None,
    defenders_score: str | None = None,
    target: Count | None = None,
    lose_at: Count | None = None,
    threads: Count | None = None,
    scheduler: "str | Client | None" = None,
    progress: Flag | None = None,
    checkpoint: PathLike | None = None,
    lang: str | None = None,
) -> Result:
    """One record a deal. Your side is North-South. Table: deals, or with `out`, log.

    out: A .parquet, .csv, .jsonl or .xlsx file.
    first: Start at this deal number, to go on from a log.
    hand: What North holds: a class, ten cards or an expression.
    measure: Expressions, each of which gets a column for each seat, as in "N: aces".
    all_contracts: Also the points for each declarer and trump, as in points_N_S.
    """
    given = dict(locals())
    from fouine_sim.commands.simulate.settings import SimulateSettings
    from fouine_sim.commands.simulate.study import simulate

    return Result(simulate(SimulateSettings.read(given)))


@library_function
def replay(
    log: PathLike,
    *,
    deal: Count | Iterable[Count] | None = None,
    progress: Flag | None = None,
    lang: str | None = None,
) -> Result:
    """Check a log against the rules, and show a deal. Tables: deals, calls, tricks.

    deal: Check and show only the deals with these numbers.
    """
    from fouine_sim.commands.replay.study import replay
    from fouine_sim.options.settings import Machine

    return Result(replay(log, deal, Machine.read({"progress": progress}).progress))


@library_function
def review(
    notebook: PathLike | None = None,
    *,
    example: PathLike | None = None,
    deals: Count | None = None,
    seed: Count | None = None,
    player: Named | None = None,
    effort: Count | None = None,
    bidder: Named | None = None,
    opponents: Named | None = None,
    auction: str | None = None,
    dealer_must_bid: Flag | None = None,
    defenders_score: str | None = None,
    target: Count | None = None,
    lose_at: Count | None = None,
    threads: Count | None = None,
    scheduler: "str | Client | None" = None,
    progress: Flag | None = None,
    checkpoint: PathLike | None = None,
    lang: str | None = None,
) -> Result:
    """What each decision in a notebook or log cost. Tables: decisions, people, deals, refused.

    The result's `.save("review.html")` writes a page that shows each deal.

    example: Write a notebook to start from, in place of a review.
    deals: Layouts of the hidden hands to try each card on. Default: 6000.
    player: Who plays the cards when a call or a trump is tried. Default: "club".
    bidder: How the seat judged and its partner bid. Default: "tuned+customary".
    opponents: How its opponents bid. Default: "customary".
    """
    given = dict(locals())
    from fouine_sim.commands.review.study import review

    return Result(review(given))


@library_function
def strategies(
    *,
    check: Named | None = None,
    deals: Count | None = None,
    seed: Count | None = None,
    threads: Count | None = None,
    scheduler: "str | Client | None" = None,
    progress: Flag | None = None,
    lang: str | None = None,
) -> Result:
    """List the built-in strategies (table: strategies), or check one (table: checks).

    check: Test that this strategy is legal and repeatable, and time it.
    """
    given = dict(locals())
    from fouine_sim.commands.strategies.study import strategies

    return Result(strategies(given))


@library_function
def load(path: PathLike, *, lang: str | None = None) -> Result:
    """A result that was saved as JSON, Parquet, .xlsx or CSV."""
    return Result(read_result(path))


@library_function
def measure(
    hands: str | Iterable[str], *expressions: str | Iterable[str], lang: str | None = None
) -> "pd.DataFrame":
    """The value of each expression for each of these hands, a column for each expression."""
    from fouine_sim.commands.simulate.measuring import measure

    return measure(hands, expressions)


def find_strategy(name: PathLike | Mapping[str, object]) -> Strategy:
    """Any strategy or card. Call it on a view, from Python or from inside a compiled plug-in."""
    return catalog.find(name)
