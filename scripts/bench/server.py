"""Answer library calls, one to a line, with the seconds of simulation and the call's CPU seconds.

It runs on the latest release too, so it uses only what `import fouine_sim` offers.
"""

import functools
import json
import sys
import time

import fouine_sim

# Kept, so that a plug-in is compiled once.
plug_in = functools.cache(fouine_sim.find_strategy)

for line in sys.stdin:
    command, arguments, options = json.loads(line)
    if ".py:" in options["player"]:
        options["player"] = plug_in(options["player"])
    started = time.process_time()
    found = getattr(fouine_sim, command)(*arguments, seed=1, threads=1, progress=False, **options)
    print(found.run["seconds"], time.process_time() - started, flush=True)
