"""The findings of advise --played."""

from fouine_sim.analysis.assumptions import assumption_in_words
from fouine_sim.findings import Findings, Row
from fouine_sim.game.rules import Rules
from fouine_sim.game.tricks import team_of
from fouine_sim.hands.notation import shown
from fouine_sim.hands.notation.cards import SEAT_LETTERS, SEAT_NAMES
from fouine_sim.language import tr, tr_n
from fouine_sim.report import footer
from fouine_sim.report.blocks import Block, Table
from fouine_sim.report.names import card_name, suit_name
from fouine_sim.report.numbers import ROUGH, amount, rough_percent
from fouine_sim.report.reasons import card_reason
from fouine_sim.report.sentences import sentences

# Beside the best and the next, a card is shown if it is so few points behind.
NEAR, MOST_SHOWN = 3, 4


def card_advice(found: Findings) -> list[Block]:
    run, cards = found.run, found.rows["cards"]
    rows = cards
    if not run.get("full"):
        worse = _next_best(cards)
        near = [row for row in cards if row is not worse and row["behind_best"] < NEAR]
        rows = [row for row in cards if row is worse or row in near[: MOST_SHOWN - 1]]
    headings = [tr("Card"), tr("Your score\nless theirs"), tr("Behind\nthe best")]
    headings += [tr("The contract\nis made"), tr("Your side\ntakes")]
    cells = [[card_name(row["card"]), *_figures(row, run["placed"])] for row in rows]
    cells[0][2] = ""
    more = tr(footer.MORE) if len(rows) < len(cards) else ""
    return [
        sentences(_opening(cards, run["placed"]), _reason(cards, run)),
        Table(headings, cells),
        sentences(_situation(run), *_notes(found), more),
    ]


def _next_best(cards: list[Row]) -> Row | None:
    return next((row for row in cards if row["behind_best"]), None)


def _reason(cards: list[Row], run: Row) -> str:
    if len(cards) == 1:
        return ""
    if not (worse := _next_best(cards)):
        return tr("No card was seen to change the score.")
    seat, declarer = (SEAT_LETTERS.index(run[name]) for name in ("seat", "declarer"))
    return card_reason(
        (card_name(cards[0]["card"]), card_name(worse["card"])),
        (cards[0]["make_rate"], worse["make_rate"]),
        worse.get("turns_on"),
        we_declare=team_of(seat) == team_of(declarer),
    )


def _figures(row: Row, is_exact: bool) -> list[str]:
    if is_exact:
        score = f"{row['mean_score']:+.0f}" if row["mean_score"] else "0"
        made = tr("yes") if row["make_rate"] else tr("no")
        return [score, f"{row['behind_best']:.0f}", made, f"{row['mean_points']:.0f}"]
    behind, taken = (amount(row, name, signed=False) for name in ("behind_best", "mean_points"))
    return [amount(row, "mean_score"), behind, rough_percent(row, "make_rate"), taken]


def _opening(cards: list[Row], is_exact: bool) -> str:
    best, *others = cards
    card = card_name(best["card"])
    if not others:
        return tr("Play {card}: it is the only card that you may play.", card=card)
    same = ("mean_score",) if is_exact else ("mean_score", "mean_points")
    alike = [row for row in others if all(row[name] == best[name] for name in same)]
    close = [row for row in others if row["too_close"] and row not in alike]
    said = [tr("Play {card}.", card=card)]
    if alike:
        said.append(tr("Just as good: {cards}.", cards=_names(alike)))
    if close:
        said.append(tr("Too close to tell from it: {calls}.", calls=_names(close)))
    return sentences(*said)


def _names(rows: list[Row]) -> str:
    return ", ".join(card_name(row["card"]) for row in rows)


def _situation(run: Row) -> str:
    seat, declarer = (SEAT_LETTERS.index(run[name]) for name in ("seat", "declarer"))
    blanks = {"declarer": tr(SEAT_NAMES[declarer]), "bid": run["bid"]}
    blanks["suit"] = suit_name(run["trump"])
    if declarer == seat:
        contract = tr("You are playing {bid} in {suit}.", **blanks)
    elif team_of(declarer) == team_of(seat):
        contract = tr("Your partner, {declarer}, is playing {bid} in {suit}.", **blanks)
    else:
        contract = tr("You are defending against {declarer}'s {bid} in {suit}.", **blanks)
    hand = tr(
        "You are {seat}, and were dealt {hand}.",
        seat=tr(SEAT_NAMES[seat]),
        hand=shown.cards(run["hand"]),
    )
    codes = [] if run["played"] == "none" else run["played"].split()
    trick = " ".join(map(card_name, codes[len(codes) // 4 * 4 :]))
    number = len(codes) // 4 + 1
    now = tr("You lead to trick {n}.", n=number)
    if trick:
        now = tr("Trick {n} so far: {cards}.", n=number, cards=trick)
    return sentences(hand, contract, now)


def _notes(found: Findings) -> list[str]:
    run, deals = found.run, found.rows["cards"][0]["deals"]
    notes = [tr("The cards seen show where all the others are, so these results are exact.")]
    if not run["placed"]:
        notes = [footer.who_bids(run["bidder"], run["opponents"])]
        if run.get("full"):
            notes += map(assumption_in_words, run["assumptions"])
        elif run["assumptions"]:
            notes.append(tr("The calls or the trump hardly fit that, so they are read loosely."))
        notes.append(
            tr_n(
                "Each card is played out on {n:,} layout of the hidden hands, seed {seed}.",
                "Each card is played out on {n:,} layouts of the hidden hands, seed {seed}.",
                deals,
                seed=run["seed"],
            )
        )
        if deals < run["deals"] and not run.get("changed"):
            notes.append(tr("As so few layouts fit, fewer were drawn. Raise --deals for more."))
        notes.append(tr(ROUGH))
    if run["score"]:
        notes.append(tr("Cards are ranked by this deal's score, not by the chance of the match."))
    rules = footer.house_rules(run) if run.get("full") or Rules.of(run["rules"]) != Rules() else ""
    return [*notes, *footer.provenance(found), rules]
