"""What a result assumes, and the command that repeats it."""

import shlex
from dataclasses import asdict
from typing import Any

from fouine_sim.game.calls import Auction
from fouine_sim.game.rules import Rules
from fouine_sim.game.tricks import partner_of
from fouine_sim.hands.notation import SUIT_LETTERS, SUIT_NAMES
from fouine_sim.studies import options as read
from fouine_sim.studies.result import Findings

TITLES = {
    "no-ace": "No ace",
    "one-ace": "One ace",
    "two-aces": "Two aces",
    "three-aces": "Three+ aces",
    "five-and-void": "Five and void",
    "raise-to-55": "Raise to 55",
    "raise-to-60": "Raise to 60",
}
OPEN_CARDS = "open-cards sees all four hands, which no real player can."
OPTIONS = (
    *("classes", "bid", "by", "trump", "partner", "after", "score", "against", "start"),
    *("max_rules", "matches", "precision", "deals", "seed", "player", "bidder", "opponents"),
)


def title(name: str) -> str:
    """A class as a reader would name it. The user's own names stay as written."""
    first, comma, rest = name.partition(", ")
    return TITLES.get(first, first) + comma + rest


def hand_and_bid(name: str, bid: int) -> str:
    """A raise has its bid in its name already."""
    return title(name) + ("" if name.startswith(f"raise-to-{bid}") else f", bidding {bid}")


def calls_so_far(found: Findings) -> Auction:
    rules = Rules(**found.run["rules"])
    return Auction.of(read.calls(found.run.get("after") or "none", rules), 0, rules)


def nobody_to_fight(found: Findings, name: str) -> bool:
    """Whether partner holds the high bid at our turn, so that every ceiling means a pass."""
    auction = calls_so_far(found)
    is_raise = name.partition(", ")[0] in ("raise-to-55", "raise-to-60")
    return is_raise or auction.declarer == partner_of(auction.seat)


def assumptions(found: Findings) -> list[str]:
    run, lines = found.run, []
    if "player" in run:
        lines.append(f"Card play: {run['player']}, in all four seats.")
    if "opponents" in run and run["opponents"] != run["bidder"]:
        lines.append(f"Bidding: {run['bidder']} on your side, {run['opponents']} on theirs.")
    elif "bidder" in run:
        lines.append(f"Bidding: {run['bidder']}, on both sides.")
    players = [row["player"] for row in found.rows.get("players", ())]
    if "open-cards" in (run.get("player"), *run.get("strategies", ()), *players):
        lines.append(OPEN_CARDS)
    if run.get("trump"):
        lines.append(f"You name {SUIT_NAMES[SUIT_LETTERS.index(run['trump'])]} as trump.")
    if run.get("partner"):
        lines.append(f"Partner holds: {run['partner']}.")
    if run.get("after"):
        calls = run["after"].replace(",", ", ")
        fitted = f"The calls so far are {calls}, and the other hands fit them."
        lines.append("You speak first." if run["after"] == "none" else fitted)
    lines += run.get("assumed", [])
    if run.get("left_out"):
        lines.append(f"Left out, as impossible or too rare here: {'; '.join(run['left_out'])}.")
    return [*lines, f"Rules: {Rules(**run['rules'])}."]


def footer(found: Findings, deals: str) -> str:
    return " ".join(
        [*assumptions(found), f"{deals}, seed {found.run['seed']}. ± is the 95% interval."]
    )


def repeat_command(found: Findings) -> str:
    run = found.run
    words: list[Any] = [
        "fouine-sim",
        found.command,
        *run.get("hands", ()),
        *run.get("strategies", ()),
    ]
    words += [run["hand"]] if "hand" in run else []
    words += ["--card-play"] if run.get("card_play") else []
    words += ["--setting", run["setting"]] if run.get("setting", "both") != "both" else []
    usual = asdict(Rules())
    changed = {name: value for name, value in run["rules"].items() if value != usual[name]}
    for name, value in ({name: run.get(name) for name in OPTIONS} | changed).items():
        if value or (name == "seed" and value is not None):
            words.append("--" + name.replace("_", "-"))
            words += (
                []
                if value is True
                else [",".join(map(str, value)) if isinstance(value, list) else value]
            )
    words += ["--out", "report"] if found.command == "calibrate" else []
    return shlex.join(map(str, words))
