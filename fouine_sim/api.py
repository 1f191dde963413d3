"""The library: a function for each command. See docs/library.md.

The command line calls these too. Each hands its arguments to its command's settings, which read
them as text or as values. A command is imported when it is first used.
"""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, SupportsInt, TypeAlias

from fouine_sim import catalog, commands
from fouine_sim.catalog.teams import Team
from fouine_sim.deal_by_steps import Deal
from fouine_sim.errors import FouineError, InputError, RunError
from fouine_sim.files.reading import PathLike
from fouine_sim.keywords import library_function
from fouine_sim.options import values as read
from fouine_sim.options.lineup import LineupOptions
from fouine_sim.options.settings import Machine, Sample, house_rules
from fouine_sim.report.result import Result
from fouine_sim.strategy.kinds import Strategy

if TYPE_CHECKING:
    import pandas as pd
    from distributed import Client

__all__ = [
    "Deal", "FouineError", "InputError", "Result", "RunError", "Team", "advise", "audit",
    "calibrate", "coach", "compare", "evaluate", "find_strategy", "fit", "load", "measure",
    "optimize", "redraw", "replay", "review", "simulate", "solve", "strategies",
]  # fmt: skip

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
    by: str | Iterable[str] | None = None,
    trump: str | None = None,
    partner: str | None = None,
    classes: PathLike | None = None,
    after: Calls | None = None,
    deals: Count | None = None,
    seed: Count | None = None,
    precision: float | str | None = None,
    full: Flag | None = None,
    table: Named | None = None,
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
    """How hands score against their bids, and what to bid instead.

    Tables: declare, auction, against_card, pocket_gains, verdicts, lengths, defenders.

    A hand is a class ("one-ace"), ten cards ("AKT95.A7.Q86.") or a test ("trumps >= 5"). With
    none, every named class is shown. Each row gets a million deals, unless `deals` is given.

    full: Print every table, not only the answer. The result holds them all either way.
    """
    from fouine_sim.commands.evaluate.command import run
    from fouine_sim.commands.evaluate.hand_question import HandOptions
    from fouine_sim.commands.evaluate.settings import EvaluateSettings

    settings = EvaluateSettings.read(
        HandOptions(hands, bid, setting, by, trump, partner, classes, after),
        LineupOptions(player, effort, bidder, opponents, table),
        house_rules(auction, dealer_must_bid, defenders_score, target, lose_at),
        Sample.read(deals, seed, precision),
        Machine.read(threads, scheduler, progress, checkpoint),
        full,
    )
    return run(settings)


@library_function
def calibrate(
    *hands: str | Iterable[str],
    out: PathLike | None = None,
    bid: Count | Iterable[Count] | None = None,
    setting: str | None = None,
    by: str | Iterable[str] | None = None,
    trump: str | None = None,
    partner: str | None = None,
    classes: PathLike | None = None,
    after: Calls | None = None,
    deals: Count | None = None,
    seed: Count | None = None,
    table: Named | None = None,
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
    from fouine_sim.commands.calibrate.command import run
    from fouine_sim.commands.calibrate.settings import CalibrateSettings
    from fouine_sim.commands.evaluate.hand_question import HandOptions

    settings = CalibrateSettings.read(
        HandOptions(hands, bid, setting, by, trump, partner, classes, after),
        LineupOptions(player, effort, bidder, opponents, table),
        house_rules(auction, dealer_must_bid, defenders_score, target, lose_at),
        Sample.read(deals, seed),
        Machine.read(threads, scheduler, progress, checkpoint),
    )
    return run(settings, read.out(out))


@library_function
def redraw(saved: PathLike, out: PathLike, *, lang: str | None = None) -> Result:
    """Write a report folder again from a calibrate run's JSON, without simulating."""
    from fouine_sim.commands.calibrate.command import redraw

    return redraw(saved, out)


@library_function
def compare(
    *strategies: Named | Iterable[Named],
    card_play: Flag | None = False,
    against: Named | None = None,
    vary: str | Mapping[str, Iterable[Count]] | None = None,
    matches: Count | None = None,
    full: Flag | None = False,
    deals: Count | None = None,
    seed: Count | None = None,
    precision: float | str | None = None,
    table: Named | None = None,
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
    """Which bidder, or player, is better.

    Tables: pairs, sides, levels, parts, kinds, examples, ranking.

    card_play: Compare players, not bidders.
    against: Each strategy meets this one alone.
    vary: A variant of the first card for each value of a named number, as in "base=30:45",
        "base=30,35,40" or {"base": range(30, 46)}.
    matches: Also play this many whole matches, in pairs. Default: 10,000 if the scoring rule or a
        strategy reads the score (fewer for slow players), else 0.
    full: Also print the contracts by level, and the margin by the declarer's hand.
    bidder: How both sides bid, with card_play. Default: "customary".
    """
    from fouine_sim.commands.compare.command import run
    from fouine_sim.commands.compare.settings import CompareSettings

    settings = CompareSettings.read(
        strategies,
        LineupOptions(player, effort, bidder, opponents=against, table=table),
        house_rules(auction, dealer_must_bid, defenders_score, target, lose_at),
        Sample.read(deals, seed, precision),
        Machine.read(threads, scheduler, progress, checkpoint),
        card_play=card_play,
        vary=vary,
        matches=matches,
        full=full,
    )
    return run(settings)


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
    full: Flag | None = False,
    deals: Count | None = None,
    seed: Count | None = None,
    table: Named | None = None,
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
    """Every legal call with these ten cards, best first. Tables: calls, trumps, meanings, endings.

    With no `table`, `bidder` or `opponents`, the report is for a table that bids by custom, and its
    calls are in by_custom. In the other tables, partner then bids as "tuned".

    If `after` is a whole auction, you have won it, and the table trumps says which to name.

    score: Our total and theirs, as in (250, 180), to rank calls by the chance of the match.
    played: Every card so far, as in "KH 5H", or "none", to rank cards instead. Table: cards.
        `hand` is then the cards dealt or those still held, and `after` the whole auction.
    trump: The trump that was named, with `played`.
    seat: Where you sit, with `played`: "N", "E", "S" or "W".
    dealer: Who dealt, with `played`.
    full: Print every call or card, not only those worth weighing.
    bidder: How your side bids. Default: "tuned".
    opponents: How their side bids. Default: "customary".
    """
    from fouine_sim.commands.advise.card_settings import CardSettings
    from fouine_sim.commands.advise.command import run
    from fouine_sim.commands.advise.settings import AdviseSettings, TurnOptions

    settings = (AdviseSettings if played is None else CardSettings).read(
        TurnOptions(hand, after, score, played, trump, seat, dealer),
        LineupOptions(player, effort, bidder, opponents, table),
        house_rules(auction, dealer_must_bid, defenders_score, target, lose_at),
        Machine.read(threads, scheduler, progress, checkpoint),
        deals,
        seed,
        full,
    )
    return run(settings)


@library_function
def coach(
    out: PathLike,
    *,
    deals: Count | None = None,
    seed: Count | None = None,
    table: Named | None = None,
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
    """Write a page for the phone: play with a tutor, advice, a drill. Tables: accuracy, openings.

    out: A .html file, or a folder for a web app.
    bidder: How your partner bids. With this, `opponents` or `table`, the page has that table alone.
    """
    from fouine_sim.commands.coach.command import run
    from fouine_sim.commands.coach.settings import CoachSettings

    settings = CoachSettings.read(
        out,
        LineupOptions(player, effort, bidder, opponents, table),
        house_rules(auction, dealer_must_bid, defenders_score, target, lose_at),
        Machine.read(threads, scheduler, progress),
        deals,
        seed,
    )
    return run(settings)


@library_function
def optimize(
    *,
    out: PathLike | None = None,
    against: Named | None = None,
    start: Named | None = None,
    max_rules: Count | None = None,
    deals: Count | None = None,
    seed: Count | None = None,
    table: Named | None = None,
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
    table: Find a card for one reader, at a table that bids so. It is a pocket card, unless `start`
        or `max_rules` is given.
    against: Find the best reply to this bidder alone.
    start: Improve this card.
    max_rules: Keep the card this short. Default: 6.
    """
    from fouine_sim.commands.optimize.command import run
    from fouine_sim.commands.optimize.settings import OptimizeSettings

    settings = OptimizeSettings.read(
        LineupOptions(player, effort, bidder=start, opponents=against, table=table),
        house_rules(auction, dealer_must_bid, defenders_score, target, lose_at),
        Machine.read(threads, scheduler, progress, checkpoint),
        deals,
        seed,
        max_rules=max_rules,
        out=out,
    )
    return run(settings)


@library_function
def audit(
    bidder: Named,
    *,
    out: PathLike | None = None,
    opponents: Named | None = None,
    partner_bidder: Named | None = None,
    deals: Count | None = None,
    seed: Count | None = None,
    table: Named | None = None,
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
    """Where a way of bidding loses points. Tables: reply, leaks, mended, elsewhere.

    For a card, `run["card"]` is its text with the mending rules added.

    bidder: The one to audit. In a team such as "mine.toml+customary", it is the first.
    out: A .toml for the mended card, a .png or .svg for the chart, or any file that `save` writes.
    opponents: Those against whom its habits are judged. Default: the bidder itself.
    partner_bidder: How its partner bids. Default: the bidder itself.
    deals: Scales the whole effort. Default: 2M, or fewer with a slow strategy.
    """
    from fouine_sim.commands.audit.command import run
    from fouine_sim.commands.audit.settings import AuditSettings

    settings = AuditSettings.read(
        LineupOptions(player, effort, bidder, opponents, table),
        house_rules(auction, dealer_must_bid, defenders_score, target, lose_at),
        Machine.read(threads, scheduler, progress, checkpoint),
        deals,
        seed,
        partner_bidder=partner_bidder,
        out=out,
    )
    return run(settings)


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
    from fouine_sim.commands.solve.command import run
    from fouine_sim.commands.solve.settings import SolveSettings

    settings = SolveSettings.read(
        deals,
        Machine.read(threads, scheduler, progress, checkpoint),
        file=file,
        declarer=declarer,
        trump=trump,
        leader=leader,
        tricks=tricks,
        leads=leads,
    )
    return run(settings)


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
    from fouine_sim.commands.simulate.command import run
    from fouine_sim.commands.simulate.settings import SimulateSettings

    settings = SimulateSettings.read(
        out,
        LineupOptions(player, effort, bidder, opponents),
        house_rules(auction, dealer_must_bid, defenders_score, target, lose_at),
        Machine.read(threads, scheduler, progress, checkpoint),
        deals,
        seed,
        first=first,
        hand=hand,
        measure=measure,
        all_contracts=all_contracts,
    )
    return run(settings)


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
    from fouine_sim.commands.replay.command import run

    return run(log, deal, None if progress is None else read.flag(progress, "progress"))


@library_function
def review(
    notebook: PathLike | None = None,
    *,
    example: PathLike | None = None,
    only: str | None = None,
    deals: Count | None = None,
    seed: Count | None = None,
    table: Named | None = None,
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
    """What each decision in a notebook or log cost.

    Tables: decisions, people, deals, refused, endings.

    The result's `.save("review.html")` writes a page that shows each deal.

    example: Write a notebook to start from, in place of a review.
    only: Judge just the "calls", with the trump, or just the "cards".
    deals: Layouts of the hidden hands to try each card on. Default: 6000.
    player: Who plays the cards when a call or a trump is tried. Default: "club".
    bidder: How the seat judged and its partner bid. Default: "tuned+customary".
    opponents: How its opponents bid. Default: "customary".
    """
    from fouine_sim.commands.review.command import run, start_notebook
    from fouine_sim.commands.review.settings import ReviewSettings

    if (path := read.file(example, "example")) is not None:
        return start_notebook(path, notebook)
    settings = ReviewSettings.read(
        notebook,
        LineupOptions(player, effort, bidder, opponents, table),
        house_rules(auction, dealer_must_bid, defenders_score, target, lose_at),
        Machine.read(threads, scheduler, progress, checkpoint),
        deals,
        seed,
        only=only,
    )
    return run(settings)


@library_function
def fit(
    notebook: PathLike | None = None,
    *,
    out: PathLike | None = None,
    me: str | None = None,
    seed: Count | None = None,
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
    """How the others at a table bid, from its notebook or log.

    Tables: numbers, tables, habits, refused. The card's text is in `run["card"]`.

    out: Write the card to this .toml file. A file that it replaces is kept.
    me: The person or the seat whose calls are left out. Default: the only known hand's.
    """
    from fouine_sim.commands.fit.command import run
    from fouine_sim.commands.fit.settings import FitSettings

    rules = house_rules(auction, dealer_must_bid, defenders_score, target, lose_at)
    machine = Machine.read(threads, scheduler, progress)
    return run(FitSettings.read(notebook, out, me, rules, machine, seed))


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
    from fouine_sim.commands.strategies.command import run
    from fouine_sim.commands.strategies.settings import CheckSettings, note_only_for_check

    if check is None:
        note_only_for_check(deals=deals, seed=seed, threads=threads, scheduler=scheduler)
        return run(None)
    return run(CheckSettings.read(check, Machine.read(threads, scheduler, progress), deals, seed))


@library_function
def load(path: PathLike, *, lang: str | None = None) -> Result:
    """A result that was saved as JSON, Parquet, .xlsx or CSV."""
    return commands.load(path)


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
