"""The findings of advise."""

from fouine_sim import catalog
from fouine_sim.analysis.assumptions import SEAT_CODES, calls_in_words
from fouine_sim.commands.advise.study import BY_CUSTOM, is_sacrifice
from fouine_sim.findings import Findings, Row
from fouine_sim.game.calls import Auction
from fouine_sim.game.rules import Rules
from fouine_sim.hands.notation import shown
from fouine_sim.hands.notation.cards import SUIT_LETTERS, SUIT_SYMBOLS
from fouine_sim.language import marked, tr, tr_n
from fouine_sim.report.blocks import Block, Table
from fouine_sim.report.deals import calls_so_far
from fouine_sim.report.footer import footer
from fouine_sim.report.names import bidder_name, reader_at, suit_name
from fouine_sim.report.numbers import amount, percent
from fouine_sim.report.sentences import sentences

MOST_CLOSE = 4
MEANINGS = {
    "partner": marked(
        'Partner\'s "{calls}" is taken to mean, as a rule, {trumps} cards in the longest suit '
        "and {aces}."
    ),
    "left": marked(
        'Your left-hand opponent\'s "{calls}" is taken to mean, as a rule, {trumps} cards in the '
        "longest suit and {aces}."
    ),
    "right": marked(
        'Your right-hand opponent\'s "{calls}" is taken to mean, as a rule, {trumps} cards in the '
        "longest suit and {aces}."
    ),
}
# A void is worth a word when so many of the hands have one. Of all hands, about 8% do.
OFTEN_VOID = 0.25


def _call(row: Row) -> str:
    if row["call"] == "pass":
        return tr("pass")
    return tr("{bid} in {suit}", bid=row["call"], suit=suit_name(row["trump"]))


def _best_call(found: Findings) -> str:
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


def _sacrifice(best: Row) -> str:
    if not is_sacrifice(best):
        return ""
    return tr(
        "It is a sacrifice: when it stands, you make it only {rate} of the time.",
        rate=percent(best, "make_rate"),
    )


def _span(least: int, most: int) -> str:
    if least == most:
        return str(most)
    if least + 1 == most:
        return tr("{least} or {most}", least=least, most=most)
    return tr("{least} to {most}", least=least, most=most)


def meaning(row: Row) -> str:
    most = row["most_aces"]
    aces = tr_n("{span} ace", "{span} aces", most, span=_span(row["least_aces"], most))
    said = [
        tr(
            MEANINGS[row["seat"]],
            calls=calls_in_words(row["calls"].split(",")),
            trumps=_span(row["least_trumps"], row["most_trumps"]),
            aces=aces if most else tr("no ace"),
        ),
        tr("The averages are {mean_trumps:.1f} and {mean_aces:.1f}.", **row),
    ]
    if row["void_rate"] >= OFTEN_VOID:
        said.append(tr("There is a void in {void_rate:.0%} of these hands.", **row))
    if row["read_as"] is None:
        return sentences(*said, tr("That is a guess, from what makes sense."))
    return sentences(*said, tr("That is how {read_as} bids.", **row))


def _other_tables(found: Findings) -> str:
    """The usual assumptions that may decide the answer, and how to change them."""
    run, auction, lines = found.run, calls_so_far(found), []
    read_as = {row["seat"]: row["read_as"] for row in found.rows.get("meanings", ())}
    by_custom = run["opponents"] == "customary" and "assumptions" in run
    if by_custom and read_as.get("partner") not in (None, "customary"):
        lines.append(tr("If partner bids by custom, use --table customary: the advice may change."))
    swapped = {each["code"] for each in run.get("assumptions", ())}
    finished = {seat for seat, _ in auction.calls} if auction.rules.once else auction.passed
    to_speak = [side for side in (1, 3) if auction.seat + side & 3 not in finished]
    if by_custom and to_speak and swapped.isdisjoint(SEAT_CODES[side] for side in to_speak):
        lines.append(
            tr(
                "From here on the opponents bid by custom, which stops at 60. "
                "If yours fight on, use --table stubborn."
            )
        )
    return " ".join(lines)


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
        "With a partner who counts trumps and fights (--bidder {bidder}), the best call is {call}.",
        bidder=found.run["bidder"],
        call=_call(best),
    )


def own_calls(auction: Auction, seat: int) -> str:
    """Whose call is whose follows from the order alone, so the reader should check it."""
    if not (own := auction.calls_of(seat)):
        return ""
    return tr(
        'You are taken to have called "{calls}", as the turn goes round and skips anybody who has '
        "passed.",
        calls=calls_in_words(own),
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
    if "by_custom" in found.rows:
        opening, *rest = advice(_at_custom(found))
        return [opening, _with_a_good_partner(found), *rest]
    run, calls = found.run, found.rows["calls"]
    score, auction = run["score"], calls_so_far(found)
    headings = [tr("Call"), tr("Trump"), *([tr("Wins the\nmatch")] if score else [])]
    headings += [tr("Gain over\npassing"), tr("Stands"), tr("Makes it")]
    headings += [tr("Your team\nplays"), tr("Your team\nmakes it")]
    cells = []
    for row in calls:
        bids = row["call"] != "pass"
        cells.append(
            [
                f"{row['call']}{'*' if is_sacrifice(row) else ''}" if bids else tr("pass"),
                SUIT_SYMBOLS[SUIT_LETTERS.index(row["trump"])] if bids else "",
                *([percent(row, "win_rate")] if score else []),
                amount(row, "gain_over_pass") if bids else "",
                *(percent(row, name) if bids else "" for name in ("contract_rate", "make_rate")),
                *(percent(row, name) for name in ("team_contract_rate", "team_make_rate")),
            ]
        )
    held = shown.cards(run["hand"])
    hand = tr("Your hand: {hand}", hand=held)
    if score:
        us, them = score
        hand = tr("Your hand: {hand}, at {us} to {them}", hand=held, us=us, them=them)
    notes = [
        tr(
            '"Stands" is how often you end up playing at exactly that bid; one that never stands '
            "has no make rate. Any later call of yours follows {bidder}.",
            bidder=bidder_name(reader_at(run["opponents"], run["bidder"]) or run["bidder"]),
        )
    ]
    if any(map(is_sacrifice, calls)):
        notes.append(tr("A bid with * is a sacrifice: it fails more often than not."))
    if any(row.get("unfinished") for row in calls):
        notes.append(tr("A match still unfinished after 1,000 deals does not count as won."))
    sample = tr_n(
        "Every call is tried on the same {n:,} deal, seed {seed}.",
        "Every call is tried on the same {n:,} deals, seed {seed}.",
        calls[0]["deals"],
        seed=run["seed"],
    )
    opening = sentences(_best_call(found), _sacrifice(calls[0]), _close_calls(found))
    meanings = [meaning(row) for row in found.rows.get("meanings", ())]
    return [
        opening,
        own_calls(auction, auction.seat),
        meanings,
        _other_tables(found),
        hand,
        Table(headings, cells, 2),
        " ".join(notes),
        footer(found, sample),
    ]
