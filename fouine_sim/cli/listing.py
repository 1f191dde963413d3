"""How --help lists the commands: by what people want to do."""

import click

from fouine_sim.cli.shared import Translated
from fouine_sim.language import marked, tr

GROUPS = {
    marked("Play better"): ("advise", "review", "coach"),
    marked("Learn what a hand is worth"): ("evaluate", "calibrate"),
    marked("Improve a way of bidding"): ("audit", "compare", "optimize", "strategies"),
    marked("Study deals"): ("solve", "simulate", "replay"),
}


class Grouped(Translated, click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for names in GROUPS.values() for name in names if name in self.commands]

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, self.commands))
        for heading, names in GROUPS.items():
            # A long summary wraps, and is never cut short.
            rows = [
                (name.ljust(width), self.commands[name].get_short_help_str(limit=200))
                for name in self.list_commands(ctx)
                if name in names
            ]
            with formatter.section(tr(heading)):
                formatter.write_dl(rows)
