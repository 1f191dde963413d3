"""The French catalog has every message, with the same blanks, and is compiled."""

import io
import string

import pytest
from babel.messages.mofile import read_mo
from babel.messages.pofile import read_po
from support.messages import SCRIPT, forms, translations

from fouine_sim.language import speaking, tr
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


def test_the_compiled_catalog_is_up_to_date(catalog):
    def messages(compiled):
        found = read_mo(io.BytesIO(compiled))
        return {(each.context, *forms(each.id)): each.string for each in found if each.id}

    stored, fresh = SCRIPT["COMPILED"].read_bytes(), SCRIPT["compiled"](catalog)
    assert messages(stored) == messages(fresh), "Run make messages, which compiles it."


def test_every_translation_is_found(catalog):
    french = translator("fr")
    for message in catalog:
        if message.pluralizable:
            found = [french.plural(*message.id, n) for n in (1, 2)]
        else:
            found = [french.singular(message.id, message.context)]
        assert found == forms(message.string)


def test_an_empty_message_stays_empty():
    with speaking("fr"):
        assert tr("") == ""


def test_what_is_doubtful_empty_or_obsolete_is_not_used():
    entries = [
        '#, fuzzy\nmsgid "a"\nmsgstr "A"',
        'msgid "b"\nmsgid_plural "bs"\nmsgstr[0] "B"\nmsgstr[1] ""',
        '#~ msgid "c"\n#~ msgstr "C"',
        '# A remark\nmsgctxt "e"\nmsgid ""\n"say \\"d\\""\n"\\n"\nmsgstr "\\\\é\b"',
    ]
    found = translations(read_po(io.StringIO("\n\n".join(entries))))
    assert [found.gettext("a"), found.ngettext("b", "bs", 1), found.gettext("c")] == list("abc")
    assert found.pgettext("e", 'say "d"\n') == "\\é\b"
