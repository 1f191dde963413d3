"""Search for the built-in pocket cards: python -m scripts.search_pocket"""

from dataclasses import replace

from fouine_sim import catalog
from fouine_sim.analysis.pocket.search import GridSearch
from fouine_sim.analysis.pocket.tables import standard_tables
from fouine_sim.catalog.wording import commented
from fouine_sim.files import writing
from fouine_sim.game.rules import Rules
from fouine_sim.options.settings import Machine
from fouine_sim.runner.study import runner_on

# Seeds below 1000 are kept for measuring.
SEED, DEALS = 1100, 2_000_000
DESCRIPTIONS = {
    Rules(): "A line for each length of trumps, for one reader whose table will not change.",
    Rules(defenders_score="always"): "The pocket card for tables where defenders score.",
}

for rules, description in DESCRIPTIONS.items():
    with runner_on(Machine()) as runner:
        grid = GridSearch(runner, list(standard_tables().values()), rules, SEED, DEALS).best()
    card = replace(grid.card(), name=catalog.pocket_for(rules), description=description)
    made = "Made by scripts/search_pocket.py, with club playing the cards."
    writing.write(catalog.CARDS / f"{card.name}.toml", commented(card, made))
