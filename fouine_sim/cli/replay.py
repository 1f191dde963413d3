"""The options of replay."""

import click

from fouine_sim.cli import shared
from fouine_sim.cli.answers import check_save, show
from fouine_sim.cli.shared import Text
from fouine_sim.language import marked


@shared.command(
    marked("""Show a logged deal, call by call and trick by trick.

Without --deal, it checks every deal against the rules, and shows the first.
""")
)
@shared.argument("log", type=click.Path(readable=False))
@shared.option("--deal", "N[,N]...", marked("Check and show only these deals."))
@shared.output()
def replay(log: str, format: Text, save: Text, **options: Text) -> None:
    from fouine_sim import api

    check_save(save, "replay")
    show(api.replay(log, **options), format, save)
