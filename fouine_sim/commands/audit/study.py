"""Where does this way of bidding lose points?"""

from fouine_sim.analysis.duplicate import DuplicateJob
from fouine_sim.analysis.learning import reply
from fouine_sim.commands.audit import leak_text, mending
from fouine_sim.commands.audit.search import LEAST_GAIN, Audited, LeakSearch
from fouine_sim.commands.audit.settings import DEALS, AuditSettings
from fouine_sim.commands.audit.table import AuditTable
from fouine_sim.findings import Findings, Row
from fouine_sim.language import tr
from fouine_sim.options.lineup import Side
from fouine_sim.runner.gaps import NotSaved
from fouine_sim.runner.study import Study, running


def audit(settings: AuditSettings) -> Findings:
    tables, card = dict[str, list[Row]](), None
    with running(settings) as study:
        audited, elsewhere = _leaks(settings, study)
        if row := _reply(settings, study):
            tables["reply"] = [row]
    if audited:
        tables |= {"leaks": audited.rows, "mended": [audited.mended]}
        tables |= {"elsewhere": elsewhere} if elsewhere else {}
        # A frozen checkpoint's rules may have been found for another card.
        if settings.card is not None and not study.checkpoint.frozen:
            card = _mended(settings.card, audited, settings)
    return study.findings(
        tables,
        audited=settings.lineup.names[settings.bidder],
        team=settings.lineup.ours.name,
        opponents_name=settings.lineup.theirs.name,
        reads_score=settings.bidder.reads_score,
        slowed_by=settings.slowed_by,
        least_gain=LEAST_GAIN,
        card=card,
    )


def _leaks(settings: AuditSettings, study: Study) -> tuple[Audited | None, list[Row]]:
    """And what the rules add at other tables."""
    ours, theirs = settings.lineup.ours.partners, settings.lineup.theirs.partners
    table = AuditTable(ours, theirs, settings.rules, one_seat=settings.has_partner)
    is_old, audited = study.checkpoint.predates("table stubborn"), None
    search = LeakSearch(study.runner, table, study.seed, settings.sample.deals, as_released=is_old)
    try:
        audited = search.run()
        return audited, [] if is_old else search.elsewhere(audited.leaks)
    except NotSaved:
        study.gaps.add(["elsewhere"] if audited else ["leaks", "mended"])
        return audited, []


def _reply(settings: AuditSettings, study: Study) -> Row | None:
    ours, deals, runner = settings.lineup.ours, settings.sample.deals, study.runner
    effort = -(-reply.DEALS * deals // DEALS)
    found = reply.best_reply(
        runner, study.seed, ours.partners, settings.lineup.player, settings.rules, effort
    )
    runner.progress.stage(tr("Measuring the reply on fresh deals"))
    job = DuplicateJob(
        Side(found, "reply"), Side(ours.partners, "bidder"), settings.rules, study.seed
    )
    ((done, tally),) = runner.tallies([(job, deals)])
    if not done:
        study.gaps.add(["reply"])
        return None
    return {"bidder": ours.name, **job.margin(tally).columns("gain"), "deals": done}


def _mended(card: str, audited: Audited, settings: AuditSettings) -> str:
    remarks = [
        tr(
            "From an audit: {habit} {mend} Alone, this gains {gain:.2f} points a deal against "
            "{opponents}.",
            habit=leak_text.habit_in_words(row),
            mend=leak_text.mend_in_words(row),
            gain=row["gain"],
            opponents="".join(filter(str.isprintable, settings.lineup.theirs.name)),
        )
        for row in audited.rows
    ]
    return mending.with_rules(card, [leak.written for leak in audited.leaks], remarks)
