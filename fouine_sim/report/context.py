"""What a result assumes, and the command that repeats it."""

import os
import re
import shlex
from collections.abc import Iterable

from fouine_sim.analysis.assumptions import assumption_in_words
from fouine_sim.findings import Findings, Row
from fouine_sim.formats.old_releases import results as old_results
from fouine_sim.game.calls import Auction
from fouine_sim.game.rules import Rules
from fouine_sim.game.tricks import partner_of
from fouine_sim.hands.expressions.french_words import in_french
from fouine_sim.hands.notation import shown
from fouine_sim.hands.notation.cards import SUIT_LETTERS
from fouine_sim.language import FRENCH, marked, spoken, tr, tr_n
from fouine_sim.options import values as read
from fouine_sim.options.settings import command_words
from fouine_sim.runner.gaps import gaps_in_words

TITLES = {
    "no-ace": marked("No ace"),
    "one-ace": marked("One ace"),
    "two-aces": marked("Two aces"),
    "three-aces": marked("Three+ aces"),
    "five-and-void": marked("Five and void"),
    "raise-to-55": marked("Raise to 55"),
    "raise-to-60": marked("Raise to 60"),
    "any": marked("Any hand"),
}
SUITS = (marked("spades"), marked("hearts"), marked("diamonds"), marked("clubs"))
OPEN_CARDS = marked("open-cards sees all four hands, which no real player can.")


def title(name: str) -> str:
    """A class as a reader would name it. The user's own names stay as written."""
    first, comma, rest = name.partition(", ")
    if spoken() == FRENCH and re.fullmatch(r"(\w+|\(.*\)) = -?\d+", rest):  # a part under --by
        rest = in_french(rest)
    return (tr(TITLES[first]) if first in TITLES else shown.cards(first)) + comma + rest


def suit_name(letter: str) -> str:
    return tr(SUITS[SUIT_LETTERS.index(letter)])


def calls_listed(after: str) -> str:
    return shown.calls(after.replace(",", ", "))


def hand_and_bid(name: str, bid: int) -> str:
    """A raise has its bid in its name already."""
    if name.startswith(f"raise-to-{bid}"):
        return title(name)
    return tr("{hand}, bidding {bid}", hand=title(name), bid=bid)


def calls_so_far(found: Findings) -> Auction:
    rules = Rules.of(found.run["rules"])
    return Auction.of(read.calls(found.run.get("after") or "none", rules), 0, rules)


def nobody_to_fight(found: Findings, name: str) -> bool:
    """Whether partner holds the high bid at our turn, so that every ceiling means a pass."""
    auction = calls_so_far(found)
    is_raise = name.partition(", ")[0] in ("raise-to-55", "raise-to-60")
    return is_raise or auction.declarer == partner_of(auction.seat)


def assumptions(found: Findings) -> list[str]:
    run, lines = found.run, []
    if "own_players" in run and "player" in run:
        lines.append(
            tr("Card play: {player}, unless a bidder names its own after @.", player=run["player"])
        )
    elif "player" in run:
        lines.append(tr("Card play: {player}, in all four seats.", player=run["player"]))
    if "opponents" in run and run["opponents"] != run["bidder"]:
        sides = {"ours": run["bidder"], "theirs": run["opponents"]}
        lines.append(tr("Bidding: {ours} on your side, {theirs} on theirs.", **sides))
    elif "bidder" in run:
        lines.append(tr("Bidding: {bidder}, on both sides.", bidder=run["bidder"]))
    players = [row["player"] for row in found.rows.get("players", ())] + run.get("own_players", [])
    players += [run.get("player"), run.get("against"), *run.get("strategies", ())]
    if "open-cards" in players:
        lines.append(tr(OPEN_CARDS))
    if run.get("trump"):
        lines.append(tr("You name {suit} as trump.", suit=suit_name(run["trump"])))
    if run.get("partner"):
        lines.append(tr("Partner holds: {hand}.", hand=shown.cards(run["partner"])))
    if run.get("after") == "none":
        lines.append(tr("You speak first."))
    elif run.get("after"):
        calls = calls_listed(run["after"])
        lines.append(tr("The calls so far are {calls}, and the other hands fit them.", calls=calls))
    if "assumptions" in run:
        lines += map(assumption_in_words, run["assumptions"])
    else:
        lines += run.get("assumed", [])
    if run.get("left_out"):
        hands = shown.cards("; ".join(run["left_out"]))
        lines.append(tr("Left out, as impossible or too rare here: {hands}.", hands=hands))
    return [*lines, *provenance(found), tr("Rules: {rules}.", rules=Rules.of(run["rules"]))]


def provenance(found: Findings) -> list[str]:
    """Nothing, unless the figures come from a checkpoint that could not be extended."""
    if not found.run.get("changed"):
        return []
    saved = tr(
        "These figures are as a checkpoint saved them, before the code or a strategy changed."
    )
    return [saved, *gaps_in_words(found.run["lacks"])]


def footer(found: Findings, sample: str) -> str:
    """`sample` is a sentence that gives the deals and the seed."""
    return " ".join([*assumptions(found), sample, tr("± is the 95% interval.")])


def repeat_command(found: Findings) -> str:
    run = found.run
    words = run.get("repeat") or command_words(found.command, old_results.options_of(run))
    return command_line([*words, *(["--out", "report"] if found.command == "calibrate" else [])])


def command_line(words: Iterable[object]) -> str:
    """To paste into sh, cmd.exe or PowerShell. Double quotes are the ones that all three read."""
    return " ".join(_shell_word(str(word)) for word in words)


def _shell_word(word: str) -> str:
    if re.fullmatch(r"[\w.,:/=+-]+", word):
        return word
    # sh acts on these even between double quotes, so there they need its single ones.
    if os.name != "nt" and re.search(r'["$`]|!(?!=)|\\(\\|$)', word):
        return shlex.quote(word)
    escaped = re.sub(r'(\\*)("|\Z)', lambda found: found[1] * 2 + found[2] * 2, word)
    return f'"{escaped}"'


def unreached(found: Findings, tables: list[tuple[list[Row], str]]) -> str:
    wanted = found.run.get("precision")
    short = sum(
        row[name] is not None
        and (row[f"{name}_high"] is None or row[f"{name}_high"] - row[name] > wanted)
        for rows, name in (tables if wanted else [])
        for row in rows
    )
    if not short or found.run.get("changed"):
        return ""
    return tr_n(
        "{n:,} row reached the cap before ±{precision:g}. Raise --deals to go on.",
        "{n:,} rows reached the cap before ±{precision:g}. Raise --deals to go on.",
        short,
        precision=wanted,
    )
