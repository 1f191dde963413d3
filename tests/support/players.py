"""Card players set against each other, and the views that they were shown."""

import numpy as np

from fouine_sim.batches.play import PlayBatch, fill_play_view, lay_cards, sit_down
from fouine_sim.bidders.customary import customary
from fouine_sim.engine.bidding import auctions, north_declares
from fouine_sim.engine.dealing import deal
from fouine_sim.engine.play import play
from fouine_sim.game.rules import Rules
from fouine_sim.strategy import PlayView

VIEW = PlayView.DTYPE


def duel(a, b, size):
    """a's card points against b on duplicate deals, and the 95% half-width."""
    deals = deal(7, np.arange(size))
    contracts = auctions(deals, [[customary] * 4], Rules())
    swing = np.subtract(
        *(play(deals, contracts, pair * 2, Rules())[0] for pair in ([a, b], [b, a]))
    )
    gains = np.where(contracts["declarer"][0] % 2, -swing, swing) / 2
    return gains.mean(), 1.96 * gains.std() / size**0.5


def replay(player, size):
    """Each view of some deals that `player` played at every seat, and the card that it chose."""
    deals, log = deal(3, np.arange(size)), np.zeros((size, 40), np.uint8)
    contracts = north_declares(deals, customary, Rules())
    play(deals, contracts, [player] * 4, Rules(), log)
    batch = PlayBatch.new(busy=size)
    batch.dealt[:, :size] = deals.hands.T
    views, cards = np.zeros((40, size), VIEW), 1 << log.T.astype(np.int64)
    for table, trump in enumerate(contracts["trump"][0]):
        sit_down(batch, table, 0, int(trump))
    for place in range(40):
        for table in range(size):
            fill_play_view(batch, table, place % 4, views[place, table])
        batch.card[:size] = cards[place]
        lay_cards(batch)
    return views.ravel(), cards.ravel()


def each(cards):
    return [1 << place for place in range(63) if cards >> place & 1]
