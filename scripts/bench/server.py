"""Answer library calls with their seconds, one to a line. It runs on the release too."""

import functools
import json
import sys

import fouine_sim
from fouine_sim import catalog

# Kept, so that a plug-in is compiled once.
player = functools.cache(catalog.player)

for line in sys.stdin:
    command, arguments, options = json.loads(line)
    options |= {"player": player(options["player"]), "seed": 1, "progress": False}
    print(getattr(fouine_sim, command)(*arguments, **options).run["seconds"], flush=True)
