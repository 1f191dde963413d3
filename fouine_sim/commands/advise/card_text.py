"""The findings of advise --played."""

from fouine_sim.analysis.assumptions import assumption_in_words
from fouine_sim.findings import Findings, Row
from fouine_sim.game.tricks import team_of
from fouine_sim.hands.notation import shown
from fouine_sim.hands.notation.cards import SEAT_LETTERS, SEAT_NAMES
from fouine_sim.language import tr, tr_n
from fouine_sim.report.blocks import Block, Table
from fouine_sim.report.footer import house_rules, provenance, who_bids
from fouine_sim.report.names import calls_listed, card_name, suit_name
from fouine_sim.report.numbers import amount, percent


def card_advice(found: Findings) -> list[Block]:
    run, cards = found.run, found.rows["cards"]
    headings = [tr("Card"), tr("Your score\nless theirs"), tr("Behind\nthe best")]
    headings += [tr("The contract\nis made"), tr("Card points\nfor your team")]
    cells = [[card_name(row["card"]), *_figures(row, run["placed"])] for row in cards]
    cells[0][2] = ""
    return [
        _opening(cards, run["placed"]),
        _situation(run),
        Table(headings, cells),
        " ".join(_notes(found)),
    ]


def _figures(row: Row, is_exact: bool) -> list[str]:
    if is_exact:
        score = f"{row['mean_score']:+.0f}" if row["mean_score"] else "0"
        made = tr("yes") if row["make_rate"] else tr("no")
        return [score, f"{row['behind_best']:.0f}", made, f"{row['mean_points']:.0f}"]
    behind, taken = (amount(row, name, signed=False) for name in ("behind_best", "mean_points"))
    return [amount(row, "mean_score"), behind, percent(row, "make_rate"), taken]


def _opening(cards: list[Row], is_exact: bool) -> str:
    best, *others = cards
    card = card_name(best["card"])
    if not others:
        return tr("Play {card}: it is the only card that you may play.", card=card)
    same = ("mean_score",) if is_exact else ("mean_score", "mean_points")
    alike = [row for row in others if all(row[name] == best[name] for name in same)]
    close = [row for row in others if row["too_close"] and row not in alike]
    sentences = [tr("Play {card}.", card=card)]
    if alike:
        sentences.append(tr("Just as good: {cards}.", cards=_names(alike)))
    if close:
        sentences.append(tr("Too close to separate from it: {cards}.", cards=_names(close)))
    return " ".join(sentences)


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
    if run["played"] == "none":
        return f"{hand} {contract}"
    codes = run["played"].split()
    tricks = [" ".join(map(card_name, codes[n : n + 4])) for n in range(0, len(codes), 4)]
    return " ".join([hand, contract, tr("Played so far: {tricks}.", tricks=" / ".join(tricks))])


def _notes(found: Findings) -> list[str]:
    run = found.run
    if run["placed"]:
        notes = [tr("The cards seen show where all the others are, so these results are exact.")]
    else:
        notes = [
            tr(
                "The hidden hands fit the cards seen, the trump and the calls ({calls}).",
                calls=calls_listed(run["after"]),
            ),
            who_bids(run["bidder"], run["opponents"]),
            *([tr("Few layouts or none fit all of that.")] if run["assumptions"] else []),
            *map(assumption_in_words, run["assumptions"]),
            tr_n(
                "expert plays each card out on the same {n:,} layout, seed {seed}.",
                "expert plays each card out on the same {n:,} layouts, seed {seed}.",
                found.rows["cards"][0]["deals"],
                seed=run["seed"],
            ),
            tr("± is the 95% interval."),
        ]
        if found.rows["cards"][0]["deals"] < run["deals"] and not run.get("changed"):
            notes.append(tr("As so few layouts fit, fewer were drawn. Raise --deals for more."))
    if run["score"]:
        notes.append(tr("Cards are ranked by this deal's score, not by the chance of the match."))
    return [*notes, *provenance(found), house_rules(run)]
