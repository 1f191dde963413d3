"""A class is titled in the reader's words."""

import pytest

from fouine_sim.language import speaking
from fouine_sim.report.names import class_title


@pytest.mark.parametrize(
    ("name", "english", "french"),
    [
        ("one-ace, voids = 1", "One ace, voids = 1", "Un as, absences = 1"),
        ("mine, (aces + tens) = 3", "mine, (aces + tens) = 3", "mine, (as + dix) = 3"),
        ("long, aces and kings", "long, aces and kings", "long, aces and kings"),
    ],
)
def test_only_what_by_adds_to_a_name_is_translated(name, english, french):
    assert class_title(name) == english
    with speaking("fr"):
        assert class_title(name) == french
