"""The boards of a PBN file, as bridge programs write them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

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
# A board has each of these once, so a second one begins another board.
ONCE = {"event", "board", "deal", "declarer", "contract"}
UNKNOWN = ("", "?", "-")


@dataclass
class _Game:
    line: int  # of its deal, or else of its first tag
    tags: dict[str, str] = field(default_factory=dict)


def is_pbn(text: str) -> bool:
    return bool(re.search(r'(?im)(?:^|\])[ \t]*\[\s*deal\s*["“]', text))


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
    strain = re.fullmatch(r"(?i)[0-9]* ?(.+?) ?(?:x{1,2}|r)?", contract)
    trump = strain[1] if strain and not passed_out else ""
    declarer = tags.get("declarer", "").removeprefix("^")
    return Board(place, tags["deal"], declarer, trump, "", passed_out, tags.get("play", ""))


def _games(text: str) -> Iterator[_Game]:
    """A blank line ends a game, unless what follows can only be more of the same one."""
    game = None
    for part in _paragraphs(text):
        if game and _continues(game, part):
            game.line = part.line if "deal" in part.tags else game.line
            game.tags |= part.tags
            continue
        if game:
            yield game
        game = part
    if game:
        yield game


def _continues(game: _Game, part: _Game) -> bool:
    if game.tags.keys() & part.tags.keys() & ONCE:
        return False
    return "deal" not in game.tags or not part.tags.keys() & {"event", "board"}


def _paragraphs(text: str) -> list[_Game]:
    parts: list[_Game] = []
    strays = []
    line, ended, tag = 1, True, ""
    for token in TOKENS.finditer(text):
        if token["gap"]:
            ended = True
        elif token["tag"]:
            tag = token["tag"].lower()
            if ended or (tag in ONCE and tag in parts[-1].tags):
                parts.append(_Game(line))
            parts[-1].tags[tag], ended = token["value"].strip(), False
            parts[-1].line = line if tag == "deal" else parts[-1].line
        elif token["open"]:
            with located(notices.line(line)):
                raise _unclosed(token["open"])
        elif token["text"] and not (tag in ("auction", "play") or tag.endswith("table")):
            if token["text"].strip(" *"):
                said = tr("{text} is not a PBN tag, and is left out.", text=quoted(token["text"]))
                strays.append((notices.line(line), said))
        line += token[0].count("\n")
    notices.notice_each(strays)
    return parts


def _unclosed(text: str) -> InputError:
    if text.startswith("{"):
        return InputError(tr("the remark {text} never ends. Close it with }}.", text=quoted(text)))
    return InputError(
        tr('{text} is not a whole tag. Write it as in [Declarer "S"].', text=quoted(text))
    )
