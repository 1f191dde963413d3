"""The findings of evaluate and calibrate, in words."""

from fouine_sim.analysis.pocket.grid import LENGTHS
from fouine_sim.commands.evaluate.answer import answer
from fouine_sim.commands.evaluate.full_text import every_table
from fouine_sim.findings import Findings
from fouine_sim.language import tr
from fouine_sim.report import footer
from fouine_sim.report.blocks import Block
from fouine_sim.report.numbers import ROUGH
from fouine_sim.report.pocket_card import grid_note, grid_table
from fouine_sim.report.sentences import deal_count, sentences


def evaluation(found: Findings) -> list[Block]:
    """With no verdict to give, as when the hand is only played, it is all tables."""
    declare, auction = (found.rows.get(name, []) for name in ("declare", "auction"))
    missed = footer.precision_missed(found, [(declare, "mean_score"), (auction, "gain_over_pass")])
    if not found.rows.get("against_card"):
        return [*every_table(found), missed, footer.footer(found, sample(found))]
    blocks, notes = short_answer(found), assumed(found)
    if found.run.get("full"):
        blocks += every_table(found)
    elif found.command == "evaluate":
        notes.append(tr(footer.MORE))
    return [*blocks, missed, sentences(*notes)]


def short_answer(found: Findings) -> list[Block]:
    told = answer(found)
    assert told.grid
    card = grid_table(told.grid)
    if found.run["hands"] or found.run["classes"]:
        held = {row["trumps"] for row in found.rows["against_card"]}
        card.rows = [
            line for length, line in zip(LENGTHS, card.rows, strict=True) if length in held
        ]
    return [
        *(sentences(f"{told.headline}.", told.about_figures), told.figures or ""),
        *(sentences(told.too_low, told.verdicts), told.about_card),
        *(card, grid_note(told.grid)),
    ]


def assumed(found: Findings) -> list[str]:
    run = found.run
    return [
        *(footer.deciding_rule(run), footer.which_table(run), *footer.what_is_given(run)),
        *(footer.who_plays(run), *footer.provenance(found), sample(found), tr(ROUGH)),
    ]


def sample(found: Findings) -> str:
    rows = [*found.rows.get("declare", ()), *found.rows.get("auction", ())]
    counts = [row["deals"] for row in rows or found.rows["verdicts"]]
    deals = deal_count(min(counts), max(counts))
    return tr("{deals} a hand, seed {seed}.", deals=deals, seed=found.run["seed"])
