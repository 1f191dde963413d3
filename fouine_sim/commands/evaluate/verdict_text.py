"""The verdict on the reader's bidding, in sentences computed from the table `against_card`."""

import math
from collections.abc import Sequence

from fouine_sim.analysis.pocket.grid import LENGTHS
from fouine_sim.commands.evaluate.against_card import TOO_FAR, TOO_SOON
from fouine_sim.commands.evaluate.verdict_job import RIGHT
from fouine_sim.findings import Findings, Row, grouped
from fouine_sim.language import marked, tr
from fouine_sim.report.names import TITLES, class_mention
from fouine_sim.report.numbers import rough, whole_percent
from fouine_sim.report.sentences import listed, sentences

# Right only for want of deals: the card may yet gain as much as MAY_HIDE.
UNSURE, MAY_HIDE = "unsure", 3
# A verdict holds for "these hands" from the first share of them, and for "most" from the second.
NEARLY_ALL, MOST = 0.97, 0.5
MOST_NAMED = 7
HEADLINES = {
    TOO_SOON: marked("With {hands}, {who} stops too soon"),
    TOO_FAR: marked("With {hands}, {who} goes too far"),
    RIGHT: marked("With {hands}, {who} does as well as the pocket card"),
    UNSURE: marked("With {hands}, there are too few deals to judge {who}"),
}
LISTS = {
    TOO_SOON: marked("Stopping too soon costs {hands}."),
    TOO_FAR: marked("Going too far costs {hands}."),
    RIGHT: marked("It does as well as the card with {hands}."),
}
THE_REST = {
    RIGHT: marked("Elsewhere it does as well as the card."),
    UNSURE: marked("For the rest, there are too few deals to tell."),
}


def ruling(row: Row) -> str:
    """A row's verdict, but that "right" needs enough deals to show it."""
    is_unsure = row["gain_high"] is None or row["gain_high"] > MAY_HIDE
    return UNSURE if row["verdict"] == RIGHT and is_unsure else row["verdict"]


def is_raise(name: str) -> bool:
    return name.partition(", ")[0] in TITLES and name.startswith("raise-")


def headline(found: Findings) -> str:
    if not (rows := found.rows.get("against_card")):
        return _without_verdicts(found)
    held = {row["name"]: row["frequency"] for row in found.rows.get("declare", ())}
    shares = dict.fromkeys(HEADLINES, 0.0)
    for row in [row for row in rows if not is_raise(row["name"])] or rows:
        shares[ruling(row)] += held.get(row["name"], 1) * row["share"]
    code, names = max(shares, key=shares.__getitem__), list(grouped(rows, "name"))
    share, who = shares[code] / sum(shares.values()), _reader(found)
    hands = class_mention(names[0]) if len(names) == 1 else tr("these hands")
    if share <= MOST:
        return tr("With {hands}, no one verdict on {who} holds throughout", hands=hands, who=who)
    if share < NEARLY_ALL and len(names) == 1:
        hands = tr("{hands}, most of the time", hands=hands)
    elif share < NEARLY_ALL:
        hands = (
            tr("most of these hands")
            if found.run["hands"] or found.run["classes"]
            else tr("most hands")
        )
    return tr(HEADLINES[code], hands=hands, who=who)


def _reader(found: Findings) -> str:
    is_custom = found.run["bidder"].partition("+")[0] == "customary"
    return tr("custom") if is_custom else tr("your way of bidding")


def verdicts(found: Findings) -> str:
    """For each verdict, the hands for which it holds."""
    rows, lines = found.rows.get("against_card", []), list[str]()
    classes, codes = grouped(rows, "name"), [n for n in HEADLINES if n in map(ruling, rows)]
    for code in codes:
        if code == codes[-1] and code in THE_REST:
            # If it is the only verdict, the headline has given it.
            return sentences(*lines, tr(THE_REST[code])) if lines else ""
        own = grouped((row for row in rows if ruling(row) == code), "name")
        hands = [_hands(part, classes[name]) for name, part in own.items()]
        if code != RIGHT:
            costs = [rough(_pooled(part), "gain") for part in own.values()]
            if not lines:
                costs[0] = tr("{cost} points a deal", cost=costs[0])
            hands = [
                tr("{cost} with {hand}", cost=n, hand=hand)
                for n, hand in zip(costs, hands, strict=True)
            ]
        if len(hands) > MOST_NAMED:
            hands[MOST_NAMED:] = [tr("so on")]
        lines.append(tr(LISTS[code], hands=listed(hands)))
    return sentences(*lines)


def _hands(part: Sequence[Row], whole: Sequence[Row]) -> str:
    hand, lengths = class_mention(part[0]["name"]), [row["trumps"] for row in part]
    if len(part) == len(whole):
        return hand
    if tuple(lengths) == LENGTHS[-len(lengths) :]:
        return tr("{hand} ({lengths} trumps)", hand=hand, lengths=f"{lengths[0]}+")
    labels = ", ".join(map(trumps_label, lengths))
    return tr("{hand} ({lengths} trumps)", hand=hand, lengths=labels)


def trumps_label(trumps: int) -> str:
    return f"{trumps}+" if trumps == LENGTHS[-1] else str(trumps)


def _pooled(rows: Sequence[Row]) -> Row:
    """The gain over the deals of all these rows."""
    deals = sum(row["deals"] for row in rows)
    gain = sum(row["deals"] * row["gain"] for row in rows) / deals
    half = math.hypot(*(row["deals"] * (row["gain_high"] - row["gain"]) for row in rows)) / deals
    return {"gain": gain, "gain_low": gain - half, "gain_high": gain + half}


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
