"""The example deals of compare, in words, each with the command that plays it again."""

from collections.abc import Iterator

from fouine_sim.analysis.margin_parts import part_in_words
from fouine_sim.findings import Findings, Row, grouped
from fouine_sim.game.calls import Auction
from fouine_sim.game.rules import Rules
from fouine_sim.game.scoring import is_made
from fouine_sim.hands.notation import shown
from fouine_sim.hands.notation.cards import SEAT_NAMES, hand_text, parse_seat
from fouine_sim.language import tr
from fouine_sim.options import values as read
from fouine_sim.options.settings import command_words
from fouine_sim.report.blocks import Block, Heading, Verbatim
from fouine_sim.report.command_line import command_line
from fouine_sim.report.deals import dealt_hands
from fouine_sim.report.names import seat_name, suit_name
from fouine_sim.report.sentences import labelled, sentences

LOG = "deal.csv"


def examples(found: Findings) -> Iterator[Block]:
    if not (rows := found.rows.get("examples")):
        return
    yield Heading(tr("Typical deals"))
    for first, second in grouped(rows, "deal").values():
        swing = first["lead"] + second["lead"]
        yield tr(
            "Deal {deal}: {part}. Over both tables, {name} gains {swing}.",
            deal=first["deal"],
            part=part_in_words(first),
            name=first["a" if swing > 0 else "b"],
            swing=abs(swing),
        )
        hands = [
            labelled(tr(seat), shown.cards(hand_text(hand))).ljust(32)
            for seat, hand in zip(SEAT_NAMES, dealt_hands(first["hands"]), strict=True)
        ]
        yield Verbatim("\n".join(f"  {hands[n]}{hands[n + 2]}".rstrip() for n in range(2)))
        yield [_sitting(row, Rules.of(found.run["rules"])) for row in (first, second)]
    run, row = found.run, rows[0]
    options = {"first": row["deal"], "deals": 1, "seed": run["seed"], "rules": run["rules"]}
    options |= {name: row[name] for name in ("bidder", "opponents")} | {"out": LOG}
    yield tr(
        "To replay one card by card, give its number to --first. For its other table, swap "
        "--bidder and --opponents."
    )
    commands = command_words("simulate", options), command_words("replay", {"log": LOG}, "log")
    yield Verbatim("\n".join(map(command_line, commands)))


def _sitting(row: Row, rules: Rules) -> str:
    auction = Auction.of(
        [read.call(n) for n in row["calls"].split()], parse_seat(row["dealer"]), rules
    )
    bids = ", ".join(f"{tr(SEAT_NAMES[seat])} {call}" for seat, call in auction.calls if call)
    who = tr("With {name} as North-South:", name=row[row["north_south"]])
    if not bids:
        return sentences(who, tr("all four pass."))
    said = {"bids": bids, "suit": suit_name(row["trump"]), "points": row["points"]}
    said["seat"] = seat_name(row["declarer"])
    result = tr("{bids}. {seat} names {suit}, takes {points} and fails.", **said)
    if is_made(row["bid"], row["points"]):
        result = tr("{bids}. {seat} names {suit}, takes {points} and makes it.", **said)
    return sentences(who, result, tr("That is {lead:+d} for {a}.", lead=row["lead"], a=row["a"]))
