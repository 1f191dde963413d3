"""The findings of review."""

from collections.abc import Sequence

from fouine_sim.commands.review.mistakes import Mistake, mistakes, person
from fouine_sim.commands.review.people import DEALS_TO_RANK, PARTS
from fouine_sim.findings import Findings, Row
from fouine_sim.language import marked, tr, tr_n
from fouine_sim.options.settings import command_words
from fouine_sim.report.blocks import Block, Heading, Table, Verbatim
from fouine_sim.report.command_line import command_line
from fouine_sim.report.footer import USUAL_PLAYER, house_rules, provenance
from fouine_sim.report.names import bidder_name, reader_at, table_name
from fouine_sim.report.numbers import BEFORE_INTERVAL, amount
from fouine_sim.report.refusals import left_out, refusals_in_words
from fouine_sim.report.sentences import sentences

# About so many mistakes are printed, and at least so many for each person.
MISTAKES_SHOWN, LEAST_EACH = 8, 2
TABLE_CARD = "table.toml"
TOO_FEW = {
    "bidding": marked("There are too few deals to rank people by their bidding."),
    "play": marked("There are too few deals to rank people by their play."),
}
AHEAD = {
    "bidding": marked("In bidding, {name} loses clearly less than {others}."),
    "play": marked("In play, {name} loses clearly less than {others}."),
}
ONLY = {
    "calls": marked("Only the calls and the trump are judged."),
    "cards": marked("Only the cards are judged."),
}


def review(found: Findings) -> list[Block]:
    if path := found.run.get("example"):
        return [
            tr("Wrote {path}. Put your own deals in it, a row each, and then run:", path=path),
            Verbatim(command_line(command_words("review", {"notebook": path}, "notebook"))),
        ]
    people = found.rows.get("people", [])
    warning, commands = misfit(found)
    blocks: list[Block] = [warning, Verbatim(commands)] if warning else []
    blocks.append(" ".join(summary(found)))
    if people:
        blocks += [people_table(people), " ".join(ranking(people)), *_mistakes(found)]
    for heading, refused in left_out(found).by_heading().items():
        blocks += [Heading(heading), refusals_in_words(refused)]
    return [*blocks, " ".join(notes(found))]


def misfit(found: Findings) -> tuple[str, str]:
    """That the auctions do not fit the table assumed, and what to run. Empty if they do."""
    run = found.run
    if not (unfit := run.get("misfit")):
        return "", ""
    table = table_name(run["opponents"])
    if "nearer" in unfit:
        cause = tr(
            "These auctions do not fit {table}: they are nearer to {other}.",
            table=table,
            other=table_name(unfit["nearer"]),
        )
    else:
        cause = tr(
            "These auctions do not fit {table}: of {calls:,} calls, it would not make {odd:,}.",
            table=table,
            **unfit,
        )
    fix = tr("So some mistakes below may be none. Learn how your table bids, and review again:")
    same = {"notebook": run["notebook"], "rules": run["rules"]}
    commands = (
        command_line(command_words(command, same | {option: TABLE_CARD}, "notebook"))
        for command, option in (("fit", "out"), ("review", "table"))
    )
    return f"{cause} {fix}", "\n".join(commands)


def distinct_decisions(found: Findings) -> list[Row]:
    """A deal that is noted twice has its decisions once."""
    original = {row["deal"]: row.get("repeats") for row in found.rows.get("deals", ())}
    first: dict[object, Row] = {}
    for row in found.rows.get("decisions", ()):
        deal = original.get(row["deal"]) or row["deal"]
        first.setdefault((deal, row["kind"], row["step"], row["chosen"], row["loss"]), row)
    return list(first.values())


def summary(found: Findings) -> list[str]:
    decisions = distinct_decisions(found)
    deals = len({row["deal"] for row in decisions})
    lines = [tr_n("Reviewed {n:,} deal.", "Reviewed {n:,} deals.", deals)]
    if count := sum(row["mistake"] for row in decisions):
        lines.append(
            tr_n(
                "{n:,} decision out of {total:,} was a clear mistake.",
                "{n:,} decisions out of {total:,} were clear mistakes.",
                count,
                total=len(decisions),
            )
        )
    elif decisions:
        lines.append(tr("No decision was a clear mistake."))
    else:
        lines = [tr("Nothing could be judged: no known hand had a turn in what was read.")]
    refused = left_out(found)
    rows, cells = len({row["deal"] for row in refused.rows}), len(refused.cells)
    if rows:
        lines.append(tr_n("{n:,} row was left out.", "{n:,} rows were left out.", rows))
    if cells and decisions:
        lines.append(
            tr_n(
                "{n:,} cell was left out, and the rest of its deal judged.",
                "{n:,} cells were left out, and the rest of their deals judged.",
                cells,
            )
        )
    return lines


def people_table(people: Sequence[Row]) -> Table:
    headings = [tr("Name"), tr("Deals\njudged"), tr("Points lost a deal\nin bidding")]
    headings += [tr("Points lost a deal\nin play"), tr("Mistakes")]
    cells = [
        [person(row), row["deals"], *(_rate(row, part) for part in PARTS), row["mistakes"]]
        for row in people
    ]
    return Table(headings, cells)


def _rate(row: Row, part: str) -> str:
    """On a few deals, an interval would be too wide to mean anything."""
    shown = amount(row, f"{part}_loss", signed=False)
    return shown if row[f"{part}_deals"] >= DEALS_TO_RANK else BEFORE_INTERVAL.split(shown)[0]


def ranking(people: Sequence[Row]) -> list[str]:
    """Who is clearly ahead of whom, or that nobody can say."""
    lines = []
    parts = [part for part in PARTS if sum(bool(row[f"{part}_deals"]) for row in people) > 1]
    unranked = [part for part in parts if not any(row[f"{part}_rank"] for row in people)]
    if parts and unranked == parts:
        return [tr("There are too few deals to rank people: these differences may be chance.")]
    for part in parts:
        loss, ranked = f"{part}_loss", [row for row in people if row[f"{part}_rank"]]
        if part in unranked:
            lines.append(tr(TOO_FEW[part]))
        for row in sorted(ranked, key=lambda row: row[loss]):
            behind = [person(each) for each in ranked if row[f"{loss}_high"] < each[f"{loss}_low"]]
            if behind:
                lines.append(tr(AHEAD[part], name=person(row), others=", ".join(behind)))
    if parts:
        lines.append(
            tr(
                "Any other difference may be chance, and nobody is ranked on under {deals} deals.",
                deals=DEALS_TO_RANK,
            )
        )
    return lines


def costliest(found: Findings) -> dict[str, list[Mistake]]:
    """Each person's mistakes, the worst first."""
    distinct = {row["deal"] for row in distinct_decisions(found)}
    by_name: dict[str, list[Mistake]] = {person(row): [] for row in found.rows.get("people", ())}
    for mistake in sorted(mistakes(found), key=lambda each: -each.weight):
        if mistake.row["deal"] in distinct:
            by_name.setdefault(mistake.name, []).append(mistake)
    return {name: own for name, own in by_name.items() if own}


def _mistakes(found: Findings) -> list[Block]:
    if not (by_name := costliest(found)):
        return []
    most = max(MISTAKES_SHOWN // len(by_name), LEAST_EACH)
    lines = [
        sentences(
            tr("{name}, deal {deal}, {when}.", name=name, deal=each.row["deal"], when=each.when),
            each.lesson,
            each.reason,
        )
        for name, own in by_name.items()
        for each in own[:most]
    ]
    more = tr("To see every mistake in its deal, add --out review.html.")
    return [Heading(tr("The costliest decisions")), lines, more]


def notes(found: Findings) -> list[str]:
    """What the figures mean, and what they assume."""
    run = found.run
    lines = [
        tr(
            "The computer plays out each choice, on what that seat could know then, so the luck "
            "of the cards is left out. Points lost include losses too small to call mistakes."
        ),
        _bidders(run["bidder"], run["opponents"]),
    ]
    if only := run.get("only"):
        lines.append(tr(ONLY[only]))
    if relaxed := sum(bool(row["relaxed"]) for row in found.rows.get("decisions", ())):
        lines.append(
            tr_n(
                "At {n:,} decision, the earlier calls or the trump did not fit those bidders, and "
                "were read more loosely.",
                "At {n:,} decisions, the earlier calls or the trump did not fit those bidders, and "
                "were read more loosely.",
                relaxed,
            )
        )
    return [
        *lines,
        *_match_notes(found),
        *(
            []
            if run["player"] == USUAL_PLAYER
            else [tr("Calls are played out by {player}.", player=run["player"])]
        ),
        *provenance(found),
        house_rules(run),
        *_own_rules(run),
        tr_n(
            "Each card is tried on up to {n:,} layout of the hidden hands, seed {seed}.",
            "Each card is tried on up to {n:,} layouts of the hidden hands, seed {seed}.",
            run["deals"],
            seed=run["seed"],
        ),
        tr("± is the 95% interval."),
    ]


def _match_notes(found: Findings) -> list[str]:
    scored = {
        row["deal"] for row in found.rows.get("deals", ()) if row["ns_total"] or row["ew_total"]
    }
    heeded = {
        bool(row.get("match_best"))
        for row in found.rows.get("decisions", ())
        if row["deal"] in scored
    }
    notes = {
        True: tr(
            "Where the match score is noted, a mistake is a choice that makes winning the match "
            "less likely, between teams of equal strength. Points lost take no account of it."
        ),
        False: tr("Some deals have a match score, but are judged in points alone."),
    }
    return [note for is_heeded, note in notes.items() if is_heeded in heeded]


def _own_rules(run: Row) -> list[str]:
    if "other_bidders" not in run:
        return []
    return [tr("Some rows have house rules of their own, and are judged by those.")]


def _bidders(ours: str, theirs: str) -> str:
    if reader := reader_at(theirs, ours):
        return tr(
            "Each seat is judged as if at {table}, where its later calls follow {reader}.",
            table=table_name(theirs),
            reader=bidder_name(reader),
        )
    return tr(
        "The seat judged and its partner are taken to follow {ours}, and the others {theirs}.",
        ours=bidder_name(ours),
        theirs=bidder_name(theirs),
    )
