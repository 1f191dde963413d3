"""The findings of advise."""

from fouine_sim.hands.notation import SUIT_LETTERS, SUIT_NAMES, SUIT_SYMBOLS
from fouine_sim.report.context import footer
from fouine_sim.report.layout import Block, Table, amount, percent, plural
from fouine_sim.studies.result import Findings, Row


def _call(row: Row) -> str:
    if row["call"] == "pass":
        return "pass"
    return f"{row['call']} in {SUIT_NAMES[SUIT_LETTERS.index(row['trump'])]}"


def _sentence(found: Findings) -> str:
    best, *others = found.rows["calls"]
    action = "Pass" if best["call"] == "pass" else f"Bid {_call(best)}"
    if "win_rate" in best:
        reason = f"you then win the match {percent(best, 'win_rate')} of the time"
    elif all(row["call"] != "pass" for row in (best, *others)):
        reason = "as dealer, you may not pass"
    elif best["call"] != "pass":
        reason = f"it gains {amount(best, 'gain_over_pass', signed=False)} points over passing"
    else:
        loss = amount(others[0], "gain_over_pass", signed=False, flip=-1)
        reason = f"the best bid, {_call(others[0])}, would cost {loss} points"
    return f"{action}: {reason}."


def _close_calls(found: Findings) -> str:
    best, *others = found.rows["calls"]
    close = [_call(row) for row in others if row["too_close"]]
    close += [
        _call(row)
        for row in found.rows["trumps"]
        if row["too_close"] and row["call"] == best["call"]
    ]
    if not close:
        return ""
    more = f", and {len(close) - 4} more" if len(close) > 4 else ""
    return f"Too close to separate from it: {', '.join(close[:4])}{more}."


def advice(found: Findings) -> list[Block]:
    calls, score = found.rows["calls"], found.run["score"]
    headings = ["Call", "Trump", *(["Wins the\nmatch"] if score else []), "Gain over\npassing"]
    headings += ["Stands", "Makes it", "Your team\nplays", "Your team\nmakes it"]
    cells = []
    for row in calls:
        bids = row["call"] != "pass"
        cells.append(
            [
                *(row["call"], SUIT_SYMBOLS[SUIT_LETTERS.index(row["trump"])] if bids else ""),
                *([percent(row, "win_rate")] if score else []),
                amount(row, "gain_over_pass") if bids else "",
                *(percent(row, name) if bids else "" for name in ("contract_rate", "make_rate")),
                *(percent(row, name) for name in ("team_contract_rate", "team_make_rate")),
            ]
        )
    hand = f"Your hand: {found.run['hand']}" + (f", at {score[0]} to {score[1]}" if score else "")
    note = (
        '"Stands" is how often you end up playing at exactly that bid; one that never stands has '
        f"no make rate. Any later call of yours follows {found.run['bidder']}."
    )
    if any(row.get("unfinished") for row in calls):
        note += " A match still unfinished after 1,000 deals does not count as won."
    deals = f"Every call is tried on the same {plural(calls[0]['deals'], 'deal')}"
    opening = f"{_sentence(found)} {_close_calls(found)}".strip()
    return [opening, hand, Table(headings, cells, 2), note, footer(found, deals)]
