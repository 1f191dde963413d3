"""The findings of advise."""

from fouine_sim.hands.notation import SUIT_LETTERS, SUIT_SYMBOLS
from fouine_sim.language import tr, tr_n
from fouine_sim.report.context import footer, suit_name
from fouine_sim.report.layout import Block, Table, amount, percent
from fouine_sim.studies.result import Findings, Row

MOST_CLOSE = 4


def _call(row: Row) -> str:
    if row["call"] == "pass":
        return tr("pass")
    return tr("{bid} in {suit}", bid=row["call"], suit=suit_name(row["trump"]))


def _sentence(found: Findings) -> str:
    best, *others = found.rows["calls"]
    passing, call = best["call"] == "pass", _call(best)
    if "win_rate" in best:
        rate = percent(best, "win_rate")
        if passing:
            return tr("Pass: you then win the match {rate} of the time.", rate=rate)
        return tr("Bid {call}: you then win the match {rate} of the time.", call=call, rate=rate)
    if all(row["call"] != "pass" for row in (best, *others)):
        return tr("Bid {call}: as dealer, you may not pass.", call=call)
    if not passing:
        gain = amount(best, "gain_over_pass", signed=False)
        return tr("Bid {call}: it gains {gain} points over passing.", call=call, gain=gain)
    loss = amount(others[0], "gain_over_pass", signed=False, flip=-1)
    return tr(
        "Pass: the best bid, {call}, would cost {loss} points.", call=_call(others[0]), loss=loss
    )


def _close_calls(found: Findings) -> str:
    best, *others = found.rows["calls"]
    close = [_call(row) for row in others if row["too_close"]]
    close += [
        _call(row)
        for row in found.rows["trumps"]
        if row["too_close"] and row["call"] == best["call"]
    ]
    calls, more = ", ".join(close[:MOST_CLOSE]), len(close) - MOST_CLOSE
    if more > 0:
        return tr(
            "Too close to separate from it: {calls}, and {more} more.", calls=calls, more=more
        )
    return tr("Too close to separate from it: {calls}.", calls=calls) if close else ""


def advice(found: Findings) -> list[Block]:
    run, calls = found.run, found.rows["calls"]
    score = run["score"]
    headings = [tr("Call"), tr("Trump"), *([tr("Wins the\nmatch")] if score else [])]
    headings += [tr("Gain over\npassing"), tr("Stands"), tr("Makes it")]
    headings += [tr("Your team\nplays"), tr("Your team\nmakes it")]
    cells = []
    for row in calls:
        bids = row["call"] != "pass"
        cells.append(
            [
                row["call"] if bids else tr("pass"),
                SUIT_SYMBOLS[SUIT_LETTERS.index(row["trump"])] if bids else "",
                *([percent(row, "win_rate")] if score else []),
                amount(row, "gain_over_pass") if bids else "",
                *(percent(row, name) if bids else "" for name in ("contract_rate", "make_rate")),
                *(percent(row, name) for name in ("team_contract_rate", "team_make_rate")),
            ]
        )
    hand = tr("Your hand: {hand}", hand=run["hand"])
    if score:
        us, them = score
        hand = tr("Your hand: {hand}, at {us} to {them}", hand=run["hand"], us=us, them=them)
    notes = [
        tr(
            '"Stands" is how often you end up playing at exactly that bid; one that never stands '
            "has no make rate. Any later call of yours follows {bidder}.",
            bidder=run["bidder"],
        )
    ]
    if any(row.get("unfinished") for row in calls):
        notes.append(tr("A match still unfinished after 1,000 deals does not count as won."))
    sample = tr_n(
        "Every call is tried on the same {n:,} deal, seed {seed}.",
        "Every call is tried on the same {n:,} deals, seed {seed}.",
        calls[0]["deals"],
        seed=run["seed"],
    )
    opening = f"{_sentence(found)} {_close_calls(found)}".strip()
    return [opening, hand, Table(headings, cells, 2), " ".join(notes), footer(found, sample)]
