"""How the checkpoints of earlier releases differ from today's."""

from collections.abc import Mapping

from fouine_sim.game.rules import DEFAULTS


def with_newer_rules(question: Mapping[str, object]) -> dict[str, object]:
    """A house rule that did not exist yet was played by its default."""
    if isinstance(rules := question.get("rules"), dict):
        return {**question, "rules": DEFAULTS | rules}
    return dict(question)
