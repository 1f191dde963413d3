"""Release 0.1.0 saved a search's trials but not its card, which is found by retracing them."""

import zipfile

from support import TESTS

from fouine_sim import load, optimize


def test_a_search_that_cannot_be_retraced_still_shows_its_margins(folder, monkeypatch):
    with zipfile.ZipFile(TESTS / "samples" / "checkpoints.zip") as file:
        file.extractall()
    monkeypatch.setattr("fouine_sim.commands.optimize.search.FIRST_SPREAD", 3)
    result = optimize(against="customary", max_rules=1, deals=8, checkpoint="optimize.ckpt")
    assert result.margins.margin.tolist() == load("optimize.json").margins.margin.tolist()
    assert result.run["card"] is None and result.run["seconds"] == 0
    assert "lacks these tables: card, reply" in " ".join(result.text().split())
