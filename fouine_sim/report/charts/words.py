"""Small pieces of the sentences that charts and the page compute."""

from collections.abc import Iterable, Sequence
from typing import Any

from fouine_sim.report import layout
from fouine_sim.report.context import TITLES, nobody_to_fight, title
from fouine_sim.studies import stats
from fouine_sim.studies.result import Findings, Row

# With fewer deals than this, a figure is shown with a warning or not at all.
FEW_DEALS = stats.FEW_DEALS
MOST_LETTERS = 40


def grouped(rows: Iterable[Row], name: str) -> dict[Any, list[Row]]:
    groups: dict[Any, list[Row]] = {}
    for row in rows:
        groups.setdefault(row[name], []).append(row)
    return groups


def short(name: str) -> str:
    """A long name loses its middle, since its end is often what tells it from the next."""
    half = MOST_LETTERS // 2
    return (
        name if len(name) <= MOST_LETTERS else f"{name[:half].rstrip()}…{name[1 - half :].lstrip()}"
    )


def mention(name: str) -> str:
    """A class in the middle of a sentence."""
    return (
        title(name).lower().replace("+", " or more")
        if name in TITLES
        else f"“{short(title(name))}”"
    )


def table(bidder: str) -> str:
    """Opponents who bid this way."""
    return "a customary table" if bidder == "customary" else short(bidder)


def who_bids(found: Findings) -> str:
    """For a chart that faces more than one table."""
    return f" Your partner’s bidding is {found.run['bidder']}. {about_tuned(found)}"


def about_tuned(found: Findings) -> str:
    name = found.rows["pocket"][0]["bidder"]
    if found.run["rules"]["auction"] == "once":
        return f"The bidder {name} was made for an auction that goes round, so it is weaker here."
    return f"The bidder {name} is the strongest that comes with fouine-sim."


def listed(items: Sequence[object]) -> str:
    *first, last = map(str, items)
    return f"{', '.join(first)} and {last}" if first else last


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def amount(row: Row, name: str, **how: Any) -> str:
    return layout.amount(row, name, **how).replace("-", "−")


def whole_percent(rate: float) -> str:
    shown = f"{rate:.0%}"
    return shown if rate in (0, 1) else {"0%": "<1%", "100%": ">99%"}.get(shown, shown)


def side(row: Row, name: str) -> int:
    return stats.sign(row[f"{name}_low"], row[f"{name}_high"])


def doubt(row: Row, name: str) -> str:
    """The range of bids that cannot be told from the chosen one, if there are others."""
    low, high = (row[name + end] or "pass" for end in ("_low", "_high"))
    return "" if low == high else f"{low}–{high}"


def level(row: Row, name: str) -> str:
    others = doubt(row, name)
    return f"{row[name] or 'pass'}{f' ({others})' if others else ''}"


def span(bids: Iterable[int], joint: str = " to ") -> str:
    known = sorted(set(bids))
    return f"{known[0]}{joint}{known[-1]}" if len(known) > 1 else str(known[0]) if known else "none"


def judged(rows: Sequence[Row]) -> Row:
    """Of one class's rows, that of its usual bid, or else the first."""
    return next((row for row in rows if row["bid"] == row["usual_bid"]), rows[0])


def is_named(name: str) -> bool:
    """Whether a class is a built-in one, or a part of one under --by."""
    return name.partition(", ")[0] in TITLES


def is_raise(name: str) -> bool:
    return is_named(name) and name.startswith("raise-")


def fights(found: Findings) -> list[Row]:
    """The ceilings that mean something: nobody fights partner for the contract."""
    return [
        row
        for name, rows in grouped(found.rows.get("ceilings", ()), "name").items()
        if not nobody_to_fight(found, name)
        for row in rows
    ]
