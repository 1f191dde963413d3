"""The findings of advise."""

from fouine_sim import catalog
from fouine_sim.commands.advise import meaning_text
from fouine_sim.commands.advise.study import BY_CUSTOM, is_sacrifice
from fouine_sim.findings import Findings, Row, grouped
from fouine_sim.game.cards import best_suit
from fouine_sim.game.rules import Rules
from fouine_sim.hands.notation.cards import SUIT_LETTERS, parse_hand
from fouine_sim.language import tr, tr_n
from fouine_sim.report import footer
from fouine_sim.report.blocks import Block, Table
from fouine_sim.report.names import call_name, suit_name
from fouine_sim.report.numbers import ROUGH, amount, percent, rough_percent
from fouine_sim.report.reasons import Choice, call_reason
from fouine_sim.report.sentences import sentences

# Beside the best, the next and the pass, a call is shown if it is this near: in points, and in
# the chance of the match.
NEAR, NEAR_IN_A_MATCH, MOST_SHOWN = 3, 0.005, 4
MOST_CLOSE = 2
OWN_RATES = ("contract_rate", "make_rate")


def _call(row: Row) -> str:
    return call_name(row["call"], row["trump"])


def _best_call(calls: list[Row]) -> str:
    best, call = calls[0], _call(calls[0])
    if best["call"] == "pass":
        return tr("Pass.")
    if all(row["call"] != "pass" for row in calls):
        return tr("Bid {call}: as dealer, you may not pass.", call=call)
    if is_sacrifice(best):
        return tr("Bid {call}, as a sacrifice.", call=call)
    return tr("Bid {call}.", call=call)


def _reason(found: Findings) -> str:
    """A bid is set against the pass, as whether to bid is the first question."""
    (best, *others), endings = found.rows["calls"], grouped(found.rows.get("endings", ()), "call")
    if not (others and endings):
        return ""
    other = next((row for row in others if row["call"] == "pass"), others[0])
    choices = (Choice(_call(row), endings[str(row["call"])]) for row in (best, other))
    return call_reason(*choices, by_match=bool(found.run["score"]))


def _at_custom(found: Findings) -> Findings:
    """What --table customary would have found."""
    reader = catalog.pocket_for(Rules.of(found.run["rules"]))
    own = {"bidder": f"{reader}+customary", "assumptions": found.run["by_custom_assumptions"]}
    rows = {name: found.rows[twin] for name, twin in BY_CUSTOM.items() if twin in found.rows}
    return Findings(found.command, found.run | own, rows)


def _with_a_good_partner(found: Findings) -> str:
    """The released default's answer, where it is clearly another."""
    best, *_ = calls = found.rows.get("calls", [{}])
    advised = found.rows["by_custom"][0]["call"]
    if not best or any(
        row["call"] == advised and (row is best or row["too_close"]) for row in calls
    ):
        return ""
    return tr(
        "With a partner who counts trumps (--bidder {bidder}), {call} is best.",
        bidder=found.run["bidder"],
        call=_call(best),
    )


def _close_calls(found: Findings) -> str:
    best, *others = found.rows["calls"]
    close = [row for row in others if row["too_close"]]
    close += [
        row for row in found.rows["trumps"] if row["too_close"] and row["call"] == best["call"]
    ]
    calls = ", ".join(map(_call, close[:MOST_CLOSE]))
    calls = tr("{first} and {last}", first=calls, last=tr("so on")) if close[MOST_CLOSE:] else calls
    return tr("Too close to tell from it: {calls}.", calls=calls) if close else ""


def _odd_trump(found: Findings) -> str:
    """How much worse the usual trump is, if another is advised."""
    best, usual = found.rows["calls"][0], SUIT_LETTERS[best_suit(parse_hand(found.run["hand"]))]
    if best["trump"] in (None, usual) or found.run["score"]:
        return ""
    row = next(n for n in found.rows["trumps"] if (n["call"], n["trump"]) == (best["call"], usual))
    behind = amount(row, "behind_best", signed=False)
    return tr(
        "Here your longest suit, {suit}, is {behind} points worse.",
        suit=suit_name(usual),
        behind=behind,
    )


def _worth_weighing(calls: list[Row]) -> list[Row]:
    near = NEAR_IN_A_MATCH if "win_rate" in calls[0] else NEAR
    bids = [row for row in calls if row["call"] != "pass"]
    kept = [row for row in bids[: MOST_SHOWN - 1] if row in calls[:2] or row["behind_best"] < near]
    return [row for row in calls if row in kept or row not in bids]


def _table(calls: list[Row]) -> Table:
    heading = tr("Wins the match") if "win_rate" in calls[0] else tr("Gain over passing")
    cells = [
        [
            *(_call(row) if row["trump"] else tr("pass"), _worth(row)),
            *(rough_percent(row, name) for name in ("team_contract_rate", "team_make_rate")),
        ]
        for row in calls
    ]
    return Table([tr("Call"), heading, tr("Your side plays"), tr("and makes it")], cells)


def _worth(row: Row) -> str:
    if "win_rate" in row:
        return percent(row, "win_rate")
    return amount(row, "gain_over_pass") if row["trump"] else ""


def _full_table(calls: list[Row]) -> Table:
    table = _table(calls)
    cells = [
        [*short, *(rough_percent(row, name) if row["trump"] else "" for name in OWN_RATES)]
        for short, row in zip(table.rows, calls, strict=True)
    ]
    return Table([*table.headings, tr("Your bid stands"), tr("and is made")], cells)


def advice(found: Findings, aside: str = "") -> list[Block]:
    if "by_custom" in found.rows:
        return advice(_at_custom(found), _with_a_good_partner(found))
    run, calls = found.run, found.rows["calls"]
    opening = sentences(_best_call(calls), _reason(found), _odd_trump(found) or _close_calls(found))
    table = _full_table(calls) if run.get("full") else _table(_worth_weighing(calls))
    return [opening, table, *closing(found, calls, aside)]


def closing(found: Findings, rows: list[Row], aside: str = "") -> list[Block]:
    """What was asked, and what is assumed."""
    run = found.run
    sample = tr_n(
        "{n:,} deal, seed {seed}.", "{n:,} deals, seed {seed}.", rows[0]["deals"], seed=run["seed"]
    )
    asked = sentences(meaning_text.situation(found), aside)
    if run.get("full"):
        unfinished = any(row.get("unfinished") for row in rows)
        note = tr("A match still unfinished after 1,000 deals does not count as won.")
        notes = sentences(note if unfinished else "", footer.footer(found, sample))
        return [asked, meaning_text.meanings(found), notes]
    is_usual = Rules.of(run["rules"]) == Rules()
    assumed = [meaning_text.bids_shown(found), footer.which_table(run)]
    assumed.append(tr("Defenders never score.") if is_usual else footer.deciding_rule(run))
    if run["player"] != footer.USUAL_PLAYER or run.get("own_players"):
        assumed.append(footer.who_plays(run))
    return [
        sentences(asked, *assumed, *footer.provenance(found), sample, tr(ROUGH), tr(footer.MORE))
    ]
