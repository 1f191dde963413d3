"""What evaluate is asked."""

from dataclasses import dataclass

from fouine_sim.commands.evaluate import verdicts
from fouine_sim.commands.evaluate.hand_question import HandQuestion, HandSettings
from fouine_sim.game.rules import KINDS
from fouine_sim.language import marked
from fouine_sim.options import values as read
from fouine_sim.options.lineup import Lineup
from fouine_sim.options.settings import Machine, RunRecord, Sample, house_rules, note_ignored
from fouine_sim.options.values import Given
from fouine_sim.strategy.kinds import Strategy

NO_TABLE = marked("{option} changes nothing with --setting declare, which only plays the hand.")


@dataclass(frozen=True, kw_only=True)
class EvaluateSettings(HandSettings):
    command = "evaluate"
    incidental = ("hands", "full")

    full: bool = False

    @classmethod
    def read(cls, given: Given) -> "EvaluateSettings":
        rules = house_rules(given)
        question = HandQuestion.read(given, rules)
        lineup = Lineup.read(given)
        if not question.at_a_table and not question.calls:
            idle = [name for name in rules.unusual() if not KINDS[name].only_in_matches]
            # Opponents still choose the cards of their seats, if either side names a player.
            if given.get("opponents") is not None:
                idle += ["opponents"] * (not lineup.theirs.own_players | lineup.ours.own_players)
            note_ignored(idle, NO_TABLE)
        return cls(
            question=question,
            rules=rules,
            sample=Sample.read(given),
            machine=Machine.read(given),
            lineup=lineup,
            full=read.flag(given, "full"),
        )

    def options(self) -> RunRecord:
        return super().options() | ({"full": True} if self.full else {})

    def strategies_by_role(self) -> dict[str, Strategy]:
        return super().strategies_by_role() | verdicts.strategies_by_role(self)
