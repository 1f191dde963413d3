"""The French catalog has every message, with the same blanks, and we read it as Babel does."""

import string

import pytest
from support.messages import SCRIPT, forms

from fouine_sim.locale.po import translations
from fouine_sim.locale.translator import translator


def blanks(text):
    return {part[1:] for part in string.Formatter().parse(text) if part[1] is not None}


@pytest.fixture(scope="module")
def catalog():
    return [message for message in SCRIPT["read"]() if message.id]


def test_every_message_is_translated_and_none_is_left_over(catalog):
    in_the_code = {(context, *forms(english)) for _, english, context in SCRIPT["in_the_code"]()}
    done = {
        (message.context, *forms(message.id))
        for message in catalog
        if all(forms(message.string)) and not message.fuzzy
    }
    assert len(in_the_code) > 1000
    assert not in_the_code - done, "Run make messages, and translate these."
    assert not done - in_the_code, "Run make messages, which drops these."


def test_a_translation_has_the_blanks_of_its_message(catalog):
    differ = [
        (english, french)
        for message in catalog
        for english, french in zip(forms(message.id), forms(message.string), strict=True)
        if french and blanks(english) != blanks(french)
    ]
    assert not differ


def test_our_reader_agrees_with_babels(catalog):
    assert translator("fr").messages == {
        (message.context, forms(message.id)[0]): forms(message.string)
        for message in catalog
        if all(forms(message.string)) and not message.fuzzy
    }


def test_what_is_doubtful_empty_or_obsolete_is_not_used():
    entries = [
        '#, fuzzy\nmsgid "a"\nmsgstr "A"',
        'msgid "b"\nmsgid_plural "bs"\nmsgstr[0] "B"\nmsgstr[1] ""',
        '#~ msgid "c"\n#~ msgstr "C"',
        '# A remark\nmsgctxt "e"\nmsgid ""\n"say \\"d\\""\n"\\n"\nmsgstr "\\\\é\b"',
    ]
    assert translations("\n\n".join(entries)) == {("e", 'say "d"\n'): ["\\é\b"]}
