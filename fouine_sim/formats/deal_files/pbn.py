"""The boards of a PBN file, as bridge programs write them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from fouine_sim.errors import InputError, located, quoted
from fouine_sim.files import notices
from fouine_sim.files.quotes import straight_quotes
from fouine_sim.formats.deal_files.boards import Board
from fouine_sim.language import tr

TOKENS = re.compile(
    r"""
    (?P<gap> \n (?:[ \t]*\n)+ )
    | (?P<remark> ^[ \t]*[%\#].* | ;.* | \{[^}]*\} | \s )
    | \[ \s* (?P<tag>\w+) \s* " (?P<value> (?:[^"\\\n]|\\.)* | [^\n]*? ) " \s* \]
    | (?P<open> [\[{].* )
    | (?P<text> (?: "[^"\n]*" | [^\[{;\n] )+ )
    """,
    re.VERBOSE | re.MULTILINE,
)
# Where no blank line parts two deals, a second one of these begins the next board.
ONCE = {"event", "board", "deal", "declarer", "contract"}
UNKNOWN = ("", "?", "-")


class _Tag(NamedTuple):
    line: int
    name: str
    value: str


@dataclass
class _Game:
    line: int  # of its deal, or else of its first tag
    tags: dict[str, str] = field(default_factory=dict)


def is_pbn(text: str) -> bool:
    return bool(re.search(r'(?im)(?:^|[\]}])[ \t]*\[\s*deal\s*["“]', text))


def boards(text: str) -> list[Board]:
    found, empty = [], []
    last: dict[str, str] = {}
    standing: dict[str, str] = {}
    for game in _games(straight_quotes(text)):
        # "#" repeats the last board's value, and "##" sets one for the boards to come.
        standing |= {tag: value[2:] for tag, value in game.tags.items() if value.startswith("##")}
        tags = standing | {
            tag: last.get(tag, "") if value == "#" else value.removeprefix("##")
            for tag, value in game.tags.items()
        }
        last |= tags
        known = {tag: value for tag, value in tags.items() if value not in UNKNOWN}
        place = notices.line(game.line)
        if "deal" in known:
            found.append(_board(place, known))
        elif "deal" in tags or known.keys() & (ONCE - {"event"}):
            empty.append((place, tr("this board has no deal, and is left out.")))
    notices.notice_each(empty)
    return found


def _board(place: str, tags: dict[str, str]) -> Board:
    contract = tags.get("contract", "")
    passed_out = contract.lower() in ("pass", "ap", "all pass")
    strain = re.fullmatch(r"(?i)[0-9]* ?(.+?) ?(?:x{1,2}|(?<!u)r)?", contract)
    trump = strain[1] if strain and not passed_out else ""
    declarer = tags.get("declarer", "").removeprefix("^")
    return Board(place, tags["deal"], declarer, trump, "", passed_out, tags.get("play", ""))


def _games(text: str) -> Iterator[_Game]:
    """A blank line ends a game, unless one follows every tag."""
    paragraphs = _paragraphs(text)
    if len(paragraphs) > 1 and all(len(each) == 1 for each in paragraphs):
        paragraphs = [[tag for each in paragraphs for tag in each]]
    repeats = []
    for paragraph in paragraphs:
        deals = sum(tag.name == "deal" for tag in paragraph)
        has_several = deals > 1 or len({tag.value for tag in paragraph if tag.name == "board"}) > 1
        game = _Game(paragraph[0].line)
        for line, name, value in paragraph:
            if has_several and name in ONCE and name in game.tags:
                yield game
                game = _Game(line)
            if game.tags.setdefault(name, value) != value and name in ("declarer", "contract"):
                said = tr("this tag is there twice, and the first is used.")
                repeats.append((notices.line(line), said))
            game.line = line if name == "deal" else game.line
        yield game
    notices.notice_each(repeats)


def _paragraphs(text: str) -> list[list[_Tag]]:
    parts: list[list[_Tag]] = [[]]
    strays = []
    line, tag = 1, ""
    for token in TOKENS.finditer(text):
        if token["gap"]:
            parts.append([])
        elif token["tag"]:
            tag = token["tag"].lower()
            parts[-1].append(_Tag(line, tag, token["value"].strip()))
        elif token["open"]:
            with located(notices.line(line)):
                raise _unclosed(token["open"])
        elif token["text"] and not (tag in ("auction", "play") or tag.endswith("table")):
            if token["text"].strip(" *"):
                said = tr("{text} is not a PBN tag, and is left out.", text=quoted(token["text"]))
                strays.append((notices.line(line), said))
        line += token[0].count("\n")
    notices.notice_each(strays)
    return [part for part in parts if part]


def _unclosed(text: str) -> InputError:
    if text.startswith("{"):
        return InputError(tr("the remark {text} never ends. Close it with }}.", text=quoted(text)))
    return InputError(
        tr('{text} is not a whole tag. Write it as in [Declarer "S"].', text=quoted(text))
    )
