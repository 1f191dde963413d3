"""Which verdicts a run gives: against which opponents, by which rules, on how many deals."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

from fouine_sim import catalog
from fouine_sim.analysis.choices import auction_key
from fouine_sim.commands.evaluate import verdict_deals
from fouine_sim.commands.evaluate.hand_question import HandSettings
from fouine_sim.commands.evaluate.verdict_job import DEFENDERS, VERDICTS, Case, VerdictJob
from fouine_sim.engine.scenario import Scenario
from fouine_sim.engine.seating import Seating
from fouine_sim.options.lineup import Side, by_distinct_name
from fouine_sim.runner.jobs import first_chunk
from fouine_sim.runner.study import Study
from fouine_sim.strategy.kinds import Strategy

STRONG, POCKET = "solved", "pocket card"
# The verdicts get one in so many of --deals, but all of them up to FEWEST, unless players search.
SHARE, FEWEST, FEWEST_IF_SLOW = 10, 10_000, 2


def strategies_by_role(settings: HandSettings) -> dict[str, Strategy]:
    if not settings.question.at_a_table:
        return {}
    pocket = catalog.built_in(catalog.pocket_for(settings.rules))
    return {"strong opponents": catalog.bidder(STRONG), POCKET: pocket}


def deals_for(settings: HandSettings) -> int:
    asked, is_slow = settings.sample.deals, first_chunk(*settings.lineup.seating.players) == 1
    return min(asked, max(FEWEST_IF_SLOW if is_slow else FEWEST, asked // SHARE))


def facing(scenario: Scenario, theirs: Side) -> Scenario:
    return replace(scenario, seating=Seating.of(scenario.seating.partners(0), theirs.partners))


def jobs(
    settings: HandSettings, scenarios: Sequence[Scenario], study: Study
) -> Iterator[VerdictJob]:
    # A checkpoint of the first release is whole without verdicts.
    if not settings.question.at_a_table or study.checkpoint.keyed_by_name:
        return
    lineup, rules = settings.lineup, settings.rules
    strong = Side.of(catalog.bidder(STRONG), lineup.player)
    (own, _), *others = by_distinct_name([lineup.theirs, strong]).items()
    for scenario in scenarios:
        cases = [Case(VERDICTS, own, scenario, is_asked=True)]
        cases += [Case(VERDICTS, name, facing(scenario, side)) for name, side in others]
        if rules.defenders_score == "never":
            scoring = replace(scenario, rules=replace(rules, defenders_score="always"))
            cases.append(Case(DEFENDERS, own, scoring))
        groups: dict[Hashable, list[Case]] = {}
        for case in cases:
            groups.setdefault(_what_is_shared(case), []).append(case)
        bids = settings.question.bids_for(scenario)
        for group in groups.values():
            yield VerdictJob(group[0].scenario, study.seed, bids, tuple(group))


def _what_is_shared(case: Case) -> Hashable:
    """Cases for which this is equal have the same deals, and play each contract alike."""
    scenario, players = case.scenario, case.scenario.seating.players
    deals = None if verdict_deals.is_open(scenario) else auction_key(scenario)
    # A plug-in may read the house rules.
    return deals, players, scenario.rules if any(each.is_plug_in for each in players) else None
