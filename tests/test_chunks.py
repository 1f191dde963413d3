from fouine_sim import catalog
from fouine_sim.game.rules import Rules
from fouine_sim.runner.checkpoint import Checkpoint
from fouine_sim.runner.progress import Progress
from fouine_sim.runner.runner import Runner
from fouine_sim.runner.threads import Threads
from fouine_sim.studies.duplicate import MatchJob, Side


class LongMatches(Threads):
    """Plays nothing, and says that each chunk waited half a second for its longest match."""

    def __init__(self):
        super().__init__(2)
        self.counts = []

    def submit(self, job, first, count):
        self.counts.append(count)
        return count

    def result(self, future, seconds):
        return {}, 0.5 + future / 10_000


def test_long_matches_do_not_shrink_the_chunks():
    side = Side("tuned", catalog.bidder("tuned"), catalog.player("club"))
    pool = LongMatches()
    Runner(pool, Progress(False), Checkpoint()).tallies([(MatchJob(side, side, Rules(), 1), 10**6)])
    assert sum(pool.counts) == 10**6 and len(pool.counts) < 200
