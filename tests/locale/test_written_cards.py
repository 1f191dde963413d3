"""A card that we write or mend is in its reader's language, and bids the same."""

import tomllib

import numpy as np
import pytest
from support import run

from fouine_sim import catalog
from fouine_sim.catalog.cards import WrittenRule, parse_card
from fouine_sim.commands.audit.mending import with_rules

RULE = WrittenRule("trumps >= 5 and trump_has(K) and has(TD) and has(QC)", "bid", "pass")


@pytest.mark.parametrize("name", catalog.CARD_NAMES)
def test_a_copy_in_french_is_strict_toml_and_the_same_card(name, folder, caplog):
    french, english = (run("strategies", name, "--lang", lang).stdout for lang in ("fr", "en"))
    assert "regle" in tomllib.loads(french) and " and " not in french
    assert np.array_equal(*(parse_card(text).bidder().data for text in (french, english)))
    (folder / "fiche.toml").write_text(french, encoding="utf-8")
    catalog.bidder("fiche.toml")
    assert not caplog.text


def test_a_french_card_is_mended_in_french_and_an_english_one_in_english():
    french = with_rules('[[règle]]\nquand = "as >= 2"\nannonce = 55\n', [RULE], [""])
    assert 'quand = "atouts >= 5 et atout_contient(R) et contient(10Ca) et contient(DT)"' in french
    assert 'annonce = "passe"' in french and "when" not in french
    assert f'when = "{RULE.when}"' in with_rules("[[rule]]\nbid = 55\n", [RULE], [""])


def test_an_expression_is_echoed_in_french():
    asked = ("--partner", "as >= 1", "--deals", 5, "--lang", "fr")
    assert "as >= 1" in " ".join(run("evaluate", "un as", *asked).stdout.split())
    assert '"as >= 5"' in run("evaluate", "as >= 5", *asked).stderr.replace("«\xa0", '"').replace(
        "\xa0»", '"'
    )
