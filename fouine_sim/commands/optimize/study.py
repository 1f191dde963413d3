"""What is the best short bidding card?"""

import logging
import math
from dataclasses import replace
from pathlib import Path

import numpy as np

from fouine_sim import catalog, limits
from fouine_sim.analysis.duplicate import DuplicateJob
from fouine_sim.analysis.pocket import tables as pocket
from fouine_sim.analysis.pocket.grid import Grid
from fouine_sim.catalog.cards import WrittenCard, parse_card
from fouine_sim.catalog.wording import commented, english_lines
from fouine_sim.commands.optimize import edits
from fouine_sim.commands.optimize.retracing import RetracingScorer
from fouine_sim.commands.optimize.scorer import CardScorer, ReadersTable, SearchDeals
from fouine_sim.commands.optimize.search import CardSearch
from fouine_sim.commands.optimize.self_play import ROUNDS, SelfPlay
from fouine_sim.commands.optimize.settings import OptimizeSettings
from fouine_sim.commands.optimize.starts import BLOCKER, CREEPER, JUMPER
from fouine_sim.errors import InputError
from fouine_sim.files import writing
from fouine_sim.findings import Findings, Row
from fouine_sim.language import Voice, english, marked, tr
from fouine_sim.options.lineup import Lineup, Side, source_of
from fouine_sim.report.names import table_name
from fouine_sim.runner.checkpoint import Standing
from fouine_sim.runner.gaps import NotSaved
from fouine_sim.runner.gathering import gather_tables
from fouine_sim.runner.jobs import listed, listing
from fouine_sim.runner.study import Study, running
from fouine_sim.strategy.kinds import Bidder

log = logging.getLogger("fouine_sim")
REPLY = "best reply"
AGAINST = marked("Points a deal against {opponent}: {margin:+.2f} ±{half:.2f}")
AT_A_TABLE = marked("Points a deal at {opponent}: {margin:+.2f} ±{half:.2f}")


def _aim(settings: OptimizeSettings, say: Voice) -> str:
    if settings.table:
        return say(
            marked("For one reader, whose table bids as {bidder}."),
            bidder=settings.table.theirs.name,
        )
    if settings.against:
        return say(marked("The best reply found to {bidder}."), bidder=settings.against.name)
    return say(marked("Found by search, to hold up against any reply."))


class Best:
    """The best card so far, and at the end its best reply. A checkpoint keeps both as text."""

    def __init__(self, settings: OptimizeSettings, study: Study) -> None:
        self.name = Path(settings.out).stem[: limits.NAME_LENGTH] if settings.out else "optimized"
        # A checkpoint may be resumed in another language.
        self.aim = _aim(settings, english)
        self.checkpoint = study.checkpoint
        self.card: WrittenCard | None = None
        self.reply: WrittenCard | None = None

    def keep(self, card: WrittenCard, reply: WrittenCard | None = None) -> None:
        self.card = replace(
            card if Grid.of(card) else edits.tidied(card), name=self.name, description=self.aim
        )
        self.reply = reply
        if self.checkpoint.path:
            texts = [each.toml() for each in (self.card, reply) if each]
            self.checkpoint.record("cards", Standing(1, listing("cards", texts)))

    def restore(self) -> None:
        if saved := self.checkpoint.standing("cards").tally:
            self.keep(*map(parse_card, listed(saved, "cards", str)))


def optimize(settings: OptimizeSettings) -> Findings:
    path = None if settings.out is None else writing.check_writable(settings.out)
    first = parse_card(catalog.card_text(settings.start)) if settings.start else CREEPER
    with running(settings) as study:
        best, margins = Best(settings, study), list[Row]()

        def write() -> str | None:
            text = _text(best.card, settings, study.seed, margins) if best.card else None
            if path and text:
                writing.write(path, text)
            return text

        if path and path.exists():
            copy = writing.back_up(path)
            log.info(tr("The earlier {path} is kept as {copy}.", path=path, copy=copy))
        try:
            if study.checkpoint.frozen:
                _restore(first, best, settings, study)
            elif settings.table:
                _search_for_one(first, best, settings.table, settings, study)
            else:
                stored = SearchDeals.of(settings.player, study.seed, settings.sample.deals)
                self_play = _search(
                    first, best, CardScorer(study.runner, stored, settings.rules), settings
                )
                write()
                _find_reply(best, self_play)
            if not study.checkpoint.frozen:
                study.runner.progress.stage(tr("Measuring on fresh deals"))
            margins += (_gains if settings.table else _margins)(best, settings, study)
        except KeyboardInterrupt:
            if write() and path:
                log.warning(tr("The best card so far is in {path}.", path=path))
            raise
    tables = {"margins": margins} if margins else {}
    for name, card in (("card", best.card), ("reply", best.reply)):
        if card:
            tables[name] = english_lines(card)
        elif name == "card" or not settings.table:
            study.gaps.add([name])
    return study.findings(tables, card=write())


def _search(
    first: WrittenCard, best: Best, scorer: CardScorer, settings: OptimizeSettings
) -> SelfPlay:
    start, against, tell = settings.start, settings.against, scorer.runner.progress.stage
    self_play = SelfPlay.of(scorer, settings.max_rules, scorer.stored.seed, *filter(None, [start]))
    if len(first.rules) <= settings.max_rules:
        best.keep(first)
    if against:
        tell(tr("Searching for a reply to {bidder}", bidder=against.name))
        own = _as_card(against.partners.first.bidder, settings.max_rules)
        rival = against.lone_bidder or against.partners
        self_play.search.best_from([first, *own, JUMPER, BLOCKER], rival, keep=best.keep)
    else:
        self_play.run(first, ROUNDS, best.keep, tell)
    return self_play


def _search_for_one(
    first: WrittenCard, best: Best, lineup: Lineup, settings: OptimizeSettings, study: Study
) -> None:
    table = pocket.table_of(lineup.seating.bidders)
    rules, deals = settings.rules, settings.sample.deals
    if settings.wants_grid:
        return best.keep(pocket.searched_grid(table, rules, study, deals).card())
    study.runner.progress.stage(tr("Searching for a card for one reader"))
    scorer = CardScorer(study.runner, SearchDeals.of(settings.player, study.seed, deals), rules)
    search = CardSearch(scorer, settings.max_rules, np.random.default_rng(study.seed))
    rivals = (ReadersTable(each.bidders[0]) for each in pocket.weighed(table))
    search.best_from([first, JUMPER, BLOCKER], *rivals, keep=best.keep)


def _find_reply(best: Best, self_play: SelfPlay) -> None:
    assert best.card
    self_play.search.scorer.runner.progress.stage(
        tr("Searching for the best reply to the new card")
    )
    best.keep(best.card, edits.tidied(self_play.reply_to(best.card, best.card)))


def _restore(first: WrittenCard, best: Best, settings: OptimizeSettings, study: Study) -> None:
    """The first release saved scores but no cards, so its search is retraced from those scores."""
    if not study.checkpoint.keyed_by_name:
        return best.restore()
    stored = SearchDeals.of(settings.player, study.seed, settings.sample.deals)
    # It used Python's own sum, which is the first of these up to 3.11, and then like the second.
    for add_up in (edits.add_in_order, math.fsum):
        scorer = RetracingScorer(study.runner, stored, settings.rules, add_up)
        try:
            return _find_reply(best, _search(first, best, scorer, settings))
        except NotSaved:
            if scorer.has_read_all_it_could():
                return
    # The search went another way, so this is not the card that was measured.
    best.card = None


def _as_card(bidder: Bidder, max_rules: int) -> list[WrittenCard]:
    """A bidder's own card, if it has a short one: the best reply is often close to it."""
    try:
        card = parse_card(catalog.card_text(bidder))
    except InputError:
        return []
    return [card] if len(card.rules) <= max_rules else []


def _margins(best: Best, settings: OptimizeSettings, study: Study) -> list[Row]:
    # Only a checkpoint that is shown as it was saved can lack a card, and it plays nothing.
    card, reply = (each or CREEPER for each in (best.card, best.reply))
    rivals = {"customary": Side.of(catalog.bidder("customary"), settings.player), **settings.rivals}
    rivals[REPLY] = Side.of(replace(reply, name=REPLY).bidder(), settings.player)
    ours = replace(Side.of(card.bidder(), settings.player), name="")
    jobs = [
        DuplicateJob(ours, replace(rival, name=role), settings.rules, study.seed)
        for role, rival in rivals.items()
    ]
    standings = study.runner.tallies([(job, settings.sample.deals) for job in jobs])
    rows = []
    for (role, rival), job, (done, tally) in zip(rivals.items(), jobs, standings, strict=True):
        if done:
            heading: Row = {"role": role, "opponent": rival.name, "deals": done}
            rows.append(heading | job.margin(tally).columns("margin"))
        else:
            study.gaps.add(["margins"], role)
    return rows


def _gains(best: Best, settings: OptimizeSettings, study: Study) -> list[Row]:
    assert settings.table
    tables = {
        name: replace(table, players=(settings.player,) * 4)
        for name, table in pocket.with_the_standard(settings.table).items()
    }
    card, deals = best.card or CREEPER, settings.sample.deals
    gains = pocket.gain_sources(card, tables, settings.rules, study.seed, deals)
    sources = [each._replace(tables=("margins",)) for each in gains]
    return [
        {"role": "table", "opponent": row["table"], "deals": row["deals"]}
        | {f"margin{end}": row[f"gain{end}"] for end in ("", "_low", "_high")}
        for row in gather_tables(study, sources).get("pocket_gains", ())
    ]


def _text(card: WrittenCard, settings: OptimizeSettings, seed: int, margins: list[Row]) -> str:
    about = [
        tr(
            "Found with seed {seed}, {player} playing the cards; {rules}.",
            seed=seed,
            player=source_of(settings.player),
            rules=settings.rules,
        )
    ]
    about += [
        tr(
            AT_A_TABLE if settings.table else AGAINST,
            opponent=table_name(row["opponent"]) if settings.table else row["opponent"],
            margin=row["margin"],
            half=row["margin_high"] - row["margin"],
        )
        for row in margins
        if row["margin_low"] is not None
    ]
    return commented(replace(card, description=_aim(settings, tr)), *about)
