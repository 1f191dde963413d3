"""Small pieces of the sentences that reports compute."""

from collections.abc import Iterable, Mapping, Sequence

from fouine_sim.analysis import stats
from fouine_sim.findings import Findings, Row
from fouine_sim.formats.old_releases import results as old_results
from fouine_sim.language import marked, numerals, tr, tr_n
from fouine_sim.report import layout
from fouine_sim.report.context import TITLES, nobody_to_fight, title

# With fewer deals than this, a figure is shown with a warning or not at all.
FEW_DEALS = stats.FEW_DEALS
MOST_LETTERS = 40
MENTIONS = {
    "no-ace": marked("no ace"),
    "one-ace": marked("one ace"),
    "two-aces": marked("two aces"),
    "three-aces": marked("three or more aces"),
    "five-and-void": marked("five and void"),
    "raise-to-55": marked("raise to 55"),
    "raise-to-60": marked("raise to 60"),
    "any": marked("any hand"),
}
TABLES = {"customary": marked("a customary table"), "solved": marked("our best bidder (solved)")}
UNTESTED = marked(
    "A + after a ceiling means never stop: those opponents gave up first, so the hand’s own limit "
    "was not reached."
)


def grouped(rows: Iterable[Row], name: str) -> dict[str, list[Row]]:
    groups: dict[str, list[Row]] = {}
    for row in rows:
        groups.setdefault(str(row[name]), []).append(row)
    return groups


def short(name: str) -> str:
    """A long name loses its middle, since its end is often what tells it from the next."""
    half = MOST_LETTERS // 2
    return (
        name if len(name) <= MOST_LETTERS else f"{name[:half].rstrip()}…{name[1 - half :].lstrip()}"
    )


def mention(name: str) -> str:
    """A class in the middle of a sentence."""
    return tr(MENTIONS[name]) if name in MENTIONS else tr("“{name}”", name=short(title(name)))


def table(bidder: str) -> str:
    """Opponents who bid this way."""
    return tr(TABLES[bidder]) if bidder in TABLES else short(bidder)


def against(levels: Mapping[str, str]) -> list[str]:
    """For each of these opponents, the ceiling against them."""
    return [tr("{level} against {them}", level=level, them=them) for them, level in levels.items()]


def deals(least: int, most: int) -> str:
    if least < most:
        return tr("{least:,} to {most:,} deals", least=least, most=most)
    return tr_n("{n:,} deal", "{n:,} deals", most)


def sentences(*each: str) -> str:
    return " ".join(filter(None, each))


def who_bids(found: Findings) -> str:
    """For a chart that faces more than one table."""
    partner = tr("Your partner’s bidding is {bidder}.", bidder=found.run["bidder"])
    return sentences(partner, about_tuned(found))


def about_tuned(found: Findings) -> str:
    name = found.rows["pocket"][0]["bidder"]
    if found.run["rules"]["auction"] == "once":
        return tr(
            "The bidder {name} was made for an auction that goes round, so it is weaker here.",
            name=name,
        )
    return tr("The bidder {name} is the best short card that comes with fouine-sim.", name=name)


def listed(items: Sequence[object]) -> str:
    *first, last = map(str, items)
    return tr("{first} and {last}", first=", ".join(first), last=last) if first else last


def labelled(label: object, figures: str) -> str:
    return tr("{label}: {figures}", label=label, figures=figures)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def amount(row: Row, name: str, *, signed: bool = True, digits: int = 1, flip: int = 1) -> str:
    return layout.amount(row, name, signed=signed, digits=digits, flip=flip).replace("-", "−")


def whole_percent(rate: float) -> str:
    shown = f"{rate:.0%}"
    return numerals(shown if rate in (0, 1) else {"0%": "<1%", "100%": ">99%"}.get(shown, shown))


def side(row: Row, name: str) -> int:
    return stats.sign(row[f"{name}_low"], row[f"{name}_high"])


def doubt(row: Row, name: str) -> str:
    """The range of bids that cannot be told from the chosen one, if there are others."""
    low, high = (row[name + end] or tr("pass") for end in ("_low", "_high"))
    return "" if low == high else f"{low}–{high}"


def level(row: Row, name: str) -> str:
    chosen, others = row[name] or tr("pass"), doubt(row, name)
    return f"{chosen} ({others})" if others else str(chosen)


def is_untested(row: Row) -> bool:
    """Whether the opponents stopped before the hand did, so that its ceiling is no limit."""
    if "ceiling_tested" in row:
        return row["ceiling_tested"] is False
    return old_results.ceiling_is_past_custom(row)


def ceiling(row: Row) -> str:
    if row["deals"] < FEW_DEALS:
        return "?"
    return f"{row['best_ceiling']}+" if is_untested(row) else level(row, "best_ceiling")


def span(bids: Iterable[int], dash: bool = False) -> str:
    known = sorted(set(bids))
    if len(known) < 2:
        return str(known[0]) if known else tr("none")
    low, high = known[0], known[-1]
    return f"{low}–{high}" if dash else tr("{low} to {high}", low=low, high=high)


def judged(rows: Sequence[Row]) -> Row:
    """Of one class's rows, that of its usual bid, or else the first."""
    return next((row for row in rows if row["bid"] == row["usual_bid"]), rows[0])


def safety(rows: list[Row]) -> str:
    usual = [row for row in rows if row["bid"] == row["usual_bid"]]
    ordered = sorted(usual or rows, key=lambda row: row["make_rate"])
    low, high = (whole_percent(row["make_rate"]) for row in (ordered[0], ordered[-1]))
    if len(ordered) == 1:
        hand, bid = mention(ordered[0]["name"]), ordered[0]["bid"]
        return tr(
            "With {hand}, a bid of {bid} is made {rate} of the time", hand=hand, bid=bid, rate=low
        )
    rates = low if low == high else tr("{low} to {high}", low=low, high=high)
    if usual:
        return tr("The usual bids are made {rates} of the time", rates=rates)
    return tr("These bids are made {rates} of the time", rates=rates)


def is_named(name: str) -> bool:
    """Whether a class is a built-in one, or a part of one under --by."""
    return name.partition(", ")[0] in TITLES


def is_raise(name: str) -> bool:
    return is_named(name) and name.startswith("raise-")


def fights(found: Findings) -> list[Row]:
    """The ceilings that mean something: nobody fights partner for the contract."""
    return [
        row
        if "ceiling_tested" in row
        else row | {"ceiling_tested": old_results.ceiling_tested(line)}
        for name, rows in grouped(found.rows.get("ceilings", ()), "name").items()
        if not nobody_to_fight(found, name)
        for line in grouped(rows, "opponents").values()
        for row in line
    ]
