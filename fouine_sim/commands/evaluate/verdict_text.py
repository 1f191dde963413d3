"""The verdict on each bid, and what it rests on, in sentences computed from the figures."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from fouine_sim.analysis.stats import Estimate
from fouine_sim.commands.evaluate.verdict_job import (
    NEGLIGIBLE,
    RIGHT,
    TOO_HIGH,
    TOO_LOW,
    surely_fails,
)
from fouine_sim.commands.evaluate.verdicts import STRONG
from fouine_sim.findings import Findings, Row, grouped
from fouine_sim.game.auction import LOWEST_BID
from fouine_sim.language import marked, tr, tr_n
from fouine_sim.report.deals import calls_so_far
from fouine_sim.report.footer import who_bids
from fouine_sim.report.names import (
    TITLES,
    calls_listed,
    class_mention,
    class_title,
    opponents_name,
    reader_at,
)
from fouine_sim.report.numbers import chart_amount, whole_percent
from fouine_sim.report.sentences import listed, sentences

# Right only for want of deals; and a bid that could not be made.
CLOSE, NONE = "close", "none"
# Calls that come up on a smaller share of deals than this are said to be rare.
RARE = 0.02
MOST_NAMED = 3
SACRIFICE = marked("* marks a sacrifice: a bid that you should expect to fail.")
RULINGS = {
    RIGHT: marked("Right"),
    CLOSE: marked("Too close to call"),
    TOO_LOW: marked("Too low: {call} gains {cost:.1f}"),
    TOO_HIGH: marked("Too high: {call} gains {cost:.1f}"),
}
ALONE = {
    RIGHT: marked("With {hand}, a bid of {bid} is right against {them}"),
    CLOSE: marked("With {hand}, a bid of {bid} is too close to call against {them}"),
    TOO_LOW: marked("With {hand}, a bid of {bid} is too low against {them}"),
    TOO_HIGH: marked("With {hand}, a bid of {bid} is too high against {them}"),
}
RAISE_ALONE = {
    RIGHT: marked("Raising partner to {bid} is right against {them}"),
    CLOSE: marked("Raising partner to {bid} is too close to call against {them}"),
    TOO_LOW: marked("Raising partner to {bid} is too low against {them}"),
    TOO_HIGH: marked("Raising partner to {bid} is too high against {them}"),
}
ELSEWHERE = {
    RIGHT: marked("Against {them}, it is right"),
    CLOSE: marked("Against {them}, it is too close to call"),
    TOO_LOW: marked("Against {them}, it is too low"),
    TOO_HIGH: marked("Against {them}, it is too high"),
}
ALL = {
    RIGHT: marked("all are right"),
    CLOSE: marked("all are too close to call"),
    TOO_LOW: marked("all are too low"),
    TOO_HIGH: marked("all are too high"),
}
TURNED = {
    RIGHT: marked("{bid} is right"),
    TOO_LOW: marked("{bid} is too low"),
    TOO_HIGH: marked("{bid} is too high"),
}


class Ruling(NamedTuple):
    code: str
    text: str


class VerdictLine(NamedTuple):
    """One hand and bid, with a ruling under each heading."""

    hand: str
    bid: str
    made: str
    rulings: dict[str, Ruling]


def _ruling_code(row: Row) -> str:
    if row["verdict"] == RIGHT and row["cost"] >= NEGLIGIBLE:
        return CLOSE
    return row["verdict"] or NONE


def starred(call: object, sacrifice: object) -> str:
    return f"{tr('pass') if call == 'pass' else call}{'*' if sacrifice else ''}"


def _fails(row: Row) -> bool:
    return surely_fails(Estimate(high=row["make_rate_high"]))


def verdicts(found: Findings) -> list[VerdictLine]:
    """Those with a usual bid come first. A result with no verdicts gives the figures it has."""
    hands: dict[tuple[str, int], dict[str, list[Row]]] = {}
    for table in ("declare", "auction", "verdicts"):
        for row in found.rows.get(table, ()):
            hands.setdefault((row["name"], row["bid"]), {}).setdefault(table, []).append(row)
    ordered = sorted(hands.values(), key=lambda own: not next(iter(own.values()))[0]["usual_bid"])
    return [_verdict(own, found) for own in ordered]


def _verdict(own: dict[str, list[Row]], found: Findings) -> VerdictLine:
    # How often it is made comes from playing the hand, or else from the deals on which it stands.
    first = next(iter(own.values()))[0]
    made = "–" if first["make_rate"] is None else whole_percent(first["make_rate"])
    rulings = {}
    if "verdicts" in own and found.run.get("by"):
        worth = own["verdicts"][0]["worth"]
        rulings[tr("Worth")] = Ruling(NONE, "–" if worth is None else f"{worth:+.0f}")
    for row in own.get("verdicts", ()):
        rulings[tr("Against {them}", them=opponents_name(row["opponents"]))] = _ruling(row)
    for table, name, heading in (
        ("declare", "mean_score", tr("Score per deal")),
        ("auction", "gain_over_pass", tr("Gain over passing")),
    ):
        if table in own and not found.rows.get("verdicts"):
            rulings[heading] = Ruling(NONE, chart_amount(own[table][0], name))
    return VerdictLine(
        class_title(first["name"]), starred(first["bid"], _fails(first)), made, rulings
    )


def _ruling(row: Row) -> Ruling:
    code, call = _ruling_code(row), starred(row["best_call"], row["sacrifice"])
    if row["best_call"] is None:
        return Ruling(code, tr("Never came up"))
    if code == NONE:
        return Ruling(code, tr("Not allowed: {call} is best", call=call))
    text = tr(RULINGS[code], call=call, cost=row["cost"])
    return Ruling(code, starred(text, code == RIGHT and _fails(row)))


def headings(lines: list[VerdictLine]) -> list[str]:
    return list(dict.fromkeys(heading for line in lines for heading in line.rulings))


def _asked(found: Findings) -> list[Row]:
    """The verdicts against the run's own opponents."""
    return next(iter(grouped(found.rows.get("verdicts", ()), "opponents").values()), [])


def headline(found: Findings) -> str:
    """On the usual bids, unless others were asked about."""
    if not found.rows.get("verdicts"):
        return _without_verdicts(found)
    asked, *others = map(
        partial(_judged, found), grouped(found.rows["verdicts"], "opponents").values()
    )
    if not asked:
        return tr("The chance to make the bid never came up")
    elsewhere = [_against_others(rows, len(asked)) for rows in others if rows]
    return ". ".join([_against_the_asked(found, asked), *elsewhere])


def _judged(found: Findings, rows: list[Row]) -> list[Row]:
    rows = [row for row in rows if row["verdict"]]
    return [row for row in rows if row["usual_bid"] and not found.run.get("bid")] or rows


def _against_the_asked(found: Findings, rows: list[Row]) -> str:
    codes, them = [_ruling_code(row) for row in rows], opponents_name(rows[0]["opponents"])
    if len(rows) == 1:
        name = rows[0]["name"]
        message = (RAISE_ALONE if is_raise(name) else ALONE)[codes[0]]
        return tr(message, hand=class_mention(name), bid=rows[0]["bid"], them=them)
    blanks = {"them": them, "count": len(rows), "rulings": _counts(codes)}
    named = all(is_named(row["name"]) and row["bid"] == row["usual_bid"] for row in rows)
    if named and not found.run.get("by"):
        return tr("Of {count} customary bids, {rulings} against {them}", **blanks)
    return tr("Of these {count} bids, {rulings} against {them}", **blanks)


def _against_others(rows: list[Row], asked: int) -> str:
    codes, them = [_ruling_code(row) for row in rows], opponents_name(rows[0]["opponents"])
    if len(rows) == asked == 1:
        return tr(ELSEWHERE[codes[0]], them=them)
    return tr("Against {them}, {rulings}", them=them, rulings=_counts(codes))


def _counts(codes: list[str]) -> str:
    if len(codes) > 1 and len(set(codes)) == 1:
        return tr(ALL[codes[0]])
    return listed([_counted(code, codes.count(code)) for code in RULINGS if code in codes])


def _counted(code: str, n: int) -> str:
    return {
        RIGHT: tr_n("{n} is right", "{n} are right", n),
        CLOSE: tr_n("{n} is too close to call", "{n} are too close to call", n),
        TOO_LOW: tr_n("{n} is too low", "{n} are too low", n),
        TOO_HIGH: tr_n("{n} is too high", "{n} are too high", n),
    }[code]


def _without_verdicts(found: Findings) -> str:
    if rows := found.rows.get("declare"):
        return make_rate_headline([usual_row(own) for own in grouped(rows, "name").values()])
    return tr("What each bid gains over passing")


def usual_row(rows: Sequence[Row]) -> Row:
    """Of one class's rows, that of its usual bid, or else the first."""
    return next((row for row in rows if row["bid"] == row["usual_bid"]), rows[0])


def make_rate_headline(rows: list[Row]) -> str:
    usual = [row for row in rows if row["bid"] == row["usual_bid"]]
    ordered = sorted(usual or rows, key=lambda row: row["make_rate"])
    low, high = (whole_percent(row["make_rate"]) for row in (ordered[0], ordered[-1]))
    if len(ordered) == 1:
        hand, bid = class_mention(ordered[0]["name"]), ordered[0]["bid"]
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


def grounds(found: Findings) -> list[str]:
    """The assumptions that decide the verdicts, to stand beside them."""
    if not (rows := found.rows.get("verdicts")):
        return []
    tables = grouped(rows, "opponents")
    about_them = [_their_habit(them, own) for them, own in tables.items()]
    about_them += [_rarity(them, own, found) for them, own in tables.items()]
    lines = [
        _situation(found),
        sentences(*about_them),
        sentences(*_partners_bids(found)),
        _if_defenders_score(found),
    ]
    return [line for line in lines if line]


def _situation(found: Findings) -> str:
    run, names = found.run, [row["name"] for row in _asked(found)]
    raises = [row for row in _asked(found) if row["partner_bid"]]
    if calls_so_far(found).calls:
        situation = tr("The calls so far are {calls}.", calls=calls_listed(run["after"]))
    elif len(raises) == len(names):
        situation = tr("Partner has made the only bid so far.")
    else:
        situation = tr("You speak first, unless you raise.") if raises else tr("You speak first.")
    worth = tr("“Worth” is your score less theirs, with the best call.") if run.get("by") else ""
    later = tr("Your side then bids as {bidder}.", bidder=run["bidder"])
    if reader_at(run["opponents"], run["bidder"]):
        later = who_bids(run["bidder"], run["opponents"])
    return sentences(situation, later, tr("Gains are points a deal."), worth)


def _their_habit(them: str, rows: list[Row]) -> str:
    highest = max(row["their_highest_bid"] or 0 for row in rows)
    if them == STRONG or not highest:
        return ""
    return tr("The {them} opponents stopped at {bid}.", them=them, bid=highest)


def _rarity(them: str, rows: list[Row], found: Findings) -> str:
    rates = [row["comes_up_rate"] for row in rows if row["comes_up_rate"] is not None]
    if not rates or min(rates) >= RARE:
        return ""
    if not max(rates):
        return tr("Against {them}, the calls before your turn never came up.", them=them)
    return tr(
        marked("Against {them}, these calls are rare: 1 deal in {odds:,.0f}.")
        if calls_so_far(found).calls
        else marked("Against {them}, a raise is rare: 1 deal in {odds:,.0f}."),
        them=them,
        odds=float(f"{1 / min(filter(None, rates)):.2g}"),
    )


def _partners_bids(found: Findings) -> list[str]:
    """What partner holds on the deals where partner has bid."""
    by_bid = grouped((r for r in _asked(found) if r["partner_aces"] is not None), "partner_bid")
    return [
        tr(
            "Partner’s {bid} means {aces:.1f} aces and a suit of {suit:.1f} cards, on average.",
            bid=bid,
            aces=sum(row["partner_aces"] for row in rows) / len(rows),
            suit=sum(row["partner_longest"] for row in rows) / len(rows),
        )
        for bid, rows in by_bid.items()
    ]


def _if_defenders_score(found: Findings) -> str:
    if not found.rows.get("defenders"):
        return ""
    now = {(row["name"], row["bid"]): _ruling_code(row) for row in _asked(found)}
    pairs = [(now.get((row["name"], row["bid"])), row) for row in found.rows["defenders"]]
    clear = [(was, row) for was, row in pairs if was in TURNED and _ruling_code(row) in TURNED]
    turned = [row for was, row in clear if _ruling_code(row) != was]
    if not clear:
        return tr("Defenders never score here. There are too few deals to say if that matters.")
    if not turned:
        return tr("Defenders never score here. If they did, no verdict would clearly turn over.")
    if len(turned) > MOST_NAMED:
        return tr(
            "Defenders never score here. If they did, {n} of the {all} verdicts would turn over.",
            n=len(turned),
            all=len(pairs),
        )
    changes = [tr(TURNED[row["verdict"]], bid=_mention(row)) for row in turned]
    return tr("Defenders never score here. If they do, {changes}.", changes=listed(changes))


def _mention(row: Row) -> str:
    hand = class_mention(row["name"])
    if row["name"] == f"raise-to-{row['bid']}":
        return hand
    return tr("{hand} at {bid}", hand=hand, bid=row["bid"])


def footnote(found: Findings, cells: Iterable[object]) -> str:
    """For tables of verdicts that have these cells."""
    lowest_tried = not found.run.get("bid") and any(not row["usual_bid"] for row in _asked(found))
    return sentences(
        tr(SACRIFICE) if any("*" in str(cell) for cell in cells) else "",
        tr("With no usual bid, {bid} is tried.", bid=LOWEST_BID) if lowest_tried else "",
    )


def certainty(found: Findings) -> str:
    rows = found.rows.get("verdicts", ())
    halves = [row["cost_high"] - row["cost"] for row in rows if row["cost_high"] is not None]
    if not any(halves):
        return ""
    most = max(row["deals"] for row in rows)
    return tr_n(
        "A verdict has up to {n:,} deal, and its gain is good to ±{half:.1f}.",
        "A verdict has up to {n:,} deals, and its gain is good to ±{half:.1f}.",
        most,
        half=max(halves),
    )
