"""Every command, as --help lists them: by what people want to do."""

import click

from fouine_sim.cli.advise import advise
from fouine_sim.cli.audit import audit
from fouine_sim.cli.calibrate import calibrate
from fouine_sim.cli.coach import coach
from fouine_sim.cli.compare import compare
from fouine_sim.cli.evaluate import evaluate
from fouine_sim.cli.fit import fit
from fouine_sim.cli.optimize import optimize
from fouine_sim.cli.replay import replay
from fouine_sim.cli.review import review
from fouine_sim.cli.simulate import simulate
from fouine_sim.cli.solve import solve
from fouine_sim.cli.strategies import strategies
from fouine_sim.cli.translated import Translated
from fouine_sim.language import marked, tr

GROUPS = {
    marked("Play better"): (advise, review, fit, coach),
    marked("Learn what a hand is worth"): (evaluate, calibrate),
    marked("Improve a way of bidding"): (audit, compare, optimize, strategies),
    marked("Study deals"): (solve, simulate, replay),
}


COMMANDS = [command for group in GROUPS.values() for command in group]


class Grouped(Translated, click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, self.commands))
        for heading, group in GROUPS.items():
            # A long summary wraps, and is never cut short.
            rows = [(str(each.name).ljust(width), each.get_short_help_str(200)) for each in group]
            with formatter.section(tr(heading)):
                formatter.write_dl(rows)
