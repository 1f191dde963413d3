"""What was asked of release 0.2.0 (710fd23). Each answer is NAME.json in files.zip.

The files that the questions name are in the zip too.
"""

from support import DEAL, HAND

from fouine_sim import (
    Team,
    advise,
    audit,
    calibrate,
    coach,
    compare,
    evaluate,
    optimize,
    replay,
    review,
    simulate,
    solve,
    strategies,
)

ENDING = "N:KJ..5. QT...T 5..A.9 97.9.."
HOUSE = {"auction": "once", "dealer_must_bid": True, "defenders_score": "under-100"}
ACES = {"name": "aces", "rule": [{"when": "aces >= 2", "up_to": 65}]}
MODELLING = {"hand": "one-ace", "measure": ["aces", "longest >= 5"], "all_contracts": True}
PLAYED = {"after": "60,pass,pass,pass", "trump": "H", "played": "KH 5H", "seat": "S"}


def asking(command, *arguments, **options):
    return lambda **more: command(*arguments, **options | more)


def seeded(command, *arguments, **options):
    return asking(command, *arguments, seed=1, **options)


# Each of these also left NAME.ckpt.
CHECKPOINTED = {
    "evaluate": seeded(evaluate, "one-ace", "raise-to-55", deals=200),
    "evaluate-by": seeded(
        evaluate, "two-aces", by="voids", bidder="tuned+bold", opponents="fighter@expert", deals=100
    ),
    "evaluate-after": seeded(
        evaluate, HAND, partner="trumps >= 2", trump="S", after="50,pass", deals=100, **HOUSE
    ),
    "evaluate-precision": seeded(evaluate, "two-aces", precision=3),
    "calibrate": seeded(calibrate, "two-aces", bidder="sweep.toml", opponents="bold", deals=60),
    "compare": seeded(
        compare, "bold", "sweep.toml+customary", "tuned@expert", matches=10, lose_at=200, deals=200
    ),
    "compare-vary": seeded(
        compare, "sweep.toml", "tuned", vary="base=30:40:5", against="bold", matches=10, deals=200
    ),
    "compare-solved": seeded(compare, "solved", "score-minded", matches=10, deals=100),
    "compare-plug-in": seeded(compare, "mine.py:high", "club", card_play=True, deals=20),
    "advise": seeded(advise, HAND, after="50,pass", deals=100),
    "advise-score": seeded(advise, HAND, after="55", score="150,200", lose_at=100, deals=60),
    "advise-by-sense": seeded(advise, HAND, after="85", deals=60),
    "advise-played": seeded(advise, HAND, **PLAYED, deals=400),
    "advise-lead": seeded(
        advise, HAND, after="55,pass,pass,pass", trump="S", played="none", dealer="W", deals=400
    ),
    "optimize": seeded(optimize, against="customary", start="fighter", max_rules=1, deals=8),
    "audit": seeded(audit, "timid.toml", opponents="customary", deals=6000),
    "solve": asking(solve, f"{DEAL} S D", f"{DEAL} N C E", f"{ENDING} S D W", leads=True),
    "simulate": seeded(simulate, "again.csv", **MODELLING, deals=100),
    "simulate-table": seeded(simulate, bidder="tuned@expert+customary", first=5, deals=30),
    "review": seeded(review, "spoiled.csv", deals=200),
}
# And each of these left NAME-cut.ckpt, by being stopped part way. NAME-cut.json is what it showed.
CUT_SHORT = ("evaluate", "calibrate", "compare", "compare-vary", "optimize", "review")

QUESTIONS = CHECKPOINTED | {
    "evaluate-full": seeded(evaluate, full=True, deals=300),
    "compare-against": seeded(
        compare, Team((ACES, "expert"), "customary", "ours"), ACES, against="fighter", deals=300
    ),
    "compare-sweep": seeded(compare, "sweep.toml", vary={"base": [25, 45]}, deals=300),
    "compare-written-cards": seeded(
        compare,
        *(f"{name}.toml" for name in ("copied", "found", "mended", "mended-fr")),
        against="customary",
        deals=300,
    ),
    "solve-ending": asking(solve, ENDING, declarer="S", trump="D", leader="W", tricks=True),
    "simulate-model": seeded(simulate, **MODELLING, **HOUSE, deals=20),
    "replay": asking(replay, "teams.csv", deal=[0, 7]),
    "review-log": seeded(review, "one-deal.csv", bidder="tuned", opponents="bold", deals=50),
    "coach": seeded(coach, "coach.html", deals=1),
    "strategies": asking(strategies),
    "strategies-check": seeded(strategies, check="sweep.toml", deals=100),
}
# These results were also saved as .parquet, .xlsx and .csv.
IN_EVERY_FORMAT = ("evaluate", "compare-vary", "simulate-table", "review")

# Each was written in every format.
LOGS = {
    "teams": seeded(simulate, bidder="tuned@expert+customary", opponents="bold", deals=8),
    "model": seeded(simulate, bidder="tuned+bold", **MODELLING, **HOUSE, deals=8),
    "plain": seeded(simulate, deals=8),
}
LOG_FORMATS = ("csv", "jsonl", "parquet", "xlsx")
NOTEBOOKS = ("example-en.csv", "example-en.xlsx", "example-fr.csv", "example-fr.xlsx")
