"""Adding rules at the top of a card's own text, so that all the rest stays as it was written.

tomlkit cannot do this. It refuses what a card may have (a title, curly quotes, the bare key règle),
gives the first rule's comment to the new rule, and moves a [numbers] that stands between rules.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from fouine_sim import catalog, limits
from fouine_sim.bidders.bidding_card import CardBidder
from fouine_sim.catalog.cards import Spelling, WrittenCard, WrittenRule, comment_lines, parse_card
from fouine_sim.errors import InputError
from fouine_sim.files import decoding, notices, reading
from fouine_sim.hands.expressions.parsing import tree_of
from fouine_sim.hands.expressions.tree import Node
from fouine_sim.language import FRENCH, spoken, tr
from fouine_sim.strategy.kinds import Bidder

LINE_END = re.compile(r"\r\r?\n|\r|\n")
RULE = "(?:rule|r[eè]\u0300?gle)"
# The heading of a rule, with the comments that stand right above it.
HEADING = re.compile(rf"(?im)^(?:[^\S\n]*#.*\n)*[^\S\n]*(\[\[[^\w\n]*{RULE}[^\w\n]*?\]\])")
# The other way to write rules in TOML: rule = [{...}, {...}].
ARRAY = re.compile(rf"(?im)^[^\w\n#]*{RULE}[^\w\n=]*=\s*\[")
FRENCH_KEY = re.compile(r"(?im)^[^#\n]*\b(?:quand|si|annonce|jusqu\S*)\W*=")
# The first line that is neither a title nor a comment.
BODY = re.compile(r"(?m)^(?![^\S\n]*#)(?:.*=|[^\S\n]*\[)")


def own_text(bidder: Bidder) -> str:
    """A card as its file has it, line endings and all."""
    if not isinstance(bidder, CardBidder) or bidder.built_in or not bidder.source:
        return catalog.card_text(bidder)
    with notices.held_back():  # they were given when the card was first read
        return decoding.decoded(reading.read_bytes(bidder.source, limits.FILE_BYTES))


def with_rules(text: str, rules: Sequence[WrittenRule], remarks: Sequence[str]) -> str:
    """Each rule gets its remark above it. The new text is read back, to be sure of it."""
    ending = found[0] if (found := LINE_END.search(text)) else "\n"
    plain = LINE_END.sub("\n", text)
    card = _read(plain)
    if len(rules) + len(card.rules) > limits.RULES:
        raise InputError(
            tr(
                "The card has {rules} rules, and may have {most}, which leaves no room for "
                "{more} more. Merge some.",
                rules=len(card.rules),
                most=limits.RULES,
                more=len(rules),
            )
        )
    is_french = spoken() == FRENCH or FRENCH_KEY.search(plain) is not None
    spelling = Spelling(is_french, tuple(dict(card.numbers)))
    wanted = replace(card, rules=(*rules, *card.rules))
    for place, added in _insertions(plain, rules, remarks, spelling):
        mended = plain[:place] + added + plain[place:]
        try:
            if _meaning(_read(mended)) == _meaning(wanted):
                return mended.replace("\n", ending) if rules else text
        except InputError:
            continue
    raise InputError(
        tr("No place for a rule was found in the card. Begin each of its rules with [[rule]].")
    )


def _read(text: str) -> WrittenCard:
    """Without any title, of which the reader has been told already."""
    body = BODY.search(text)
    return parse_card(text[body.start() if body else 0 :].translate(decoding.ODD_SPACES))


def _meaning(card: WrittenCard) -> object:
    """Whatever the language of its rules."""
    defined = card.named_numbers() | {"count": Node("count")}
    rules = [(rule.when and tree_of(rule.when, defined), *rule[1:]) for rule in card.rules]
    return replace(card, rules=()), rules


def _insertions(
    text: str, rules: Sequence[WrittenRule], remarks: Sequence[str], spelling: Spelling
) -> Iterator[tuple[int, str]]:
    """The places that might be the top of the rules, each with what to put there."""
    notes = ["\n".join([*comment_lines(remark), ""]) for remark in remarks]
    noted = [(note, rule.toml_lines(spelling)) for note, rule in zip(notes, rules, strict=True)]

    def tables(heading: str) -> str:
        return "".join(note + "\n".join([heading, *lines, "", ""]) for note, lines in noted)

    for found in HEADING.finditer(text):
        yield found.start(), tables(found[1])
    for found in ARRAY.finditer(text):
        items = "".join(f"{note}{{ {', '.join(lines)} }},\n" for note, lines in noted)
        yield found.end(), f"\n{items}"
    yield len(text), "\n" + tables(f"[[{spelling.key('rule')}]]")
