// A match against the computer: whose turn it is, and when the tutor speaks.
// Each of the reader's decisions is `judged` as { step, move, stage, verdict }. A second try at one
// is `again`. A warning is `heard` once the reader has answered it.

import { ME } from "./game/cards.js";
import { below } from "./game/chance.js";
import { dealHands } from "./game/deal.js";
import { keepDeal, keptDeal, keptDeals, newId, standingOf } from "./kept/deals.js";
import { change, state } from "./kept/state.js";
import { computerOf } from "./numbers.js";
import { askTutor } from "./tutor/tutor.js";

// In milliseconds, for the eye: before a computer's move, and to see a whole trick.
const PAUSE = 450;
const TRICK_PAUSE = 1000;
let turn = {};
let timer;
let isJudging = false;

/** The deal on the table. */
export function dealNow() {
  return state.match.aside ?? state.match.deal;
}

function newDeal(first, totals) {
  const { table, scoring } = state.settings;
  const deal = {
    id: newId(),
    table,
    scoring,
    seed: below(2 ** 31),
    hands: dealHands(),
    first,
    totals,
  };
  state.match = { deal: { ...deal, moves: [], judged: [] }, aside: null };
}

export function startMatch() {
  newDeal(below(4), [0, 0]);
}

export function nextDeal() {
  const { deal } = state.match;
  const { totals, winner } = standingOf(deal).result;
  if (winner === null) newDeal((deal.first + 1) & 3, totals);
  else startMatch();
}

/** A deal in which the reader has moved keeps its table and its rules. */
export function seatTheChosenTable() {
  const { deal } = state.match;
  const { table, scoring } = state.settings;
  if (deal && !deal.judged.length) Object.assign(deal, { table, scoring, moves: [] });
}

export function playAgain() {
  state.match.aside = { ...dealNow(), moves: [], judged: [] };
}

export function firstTries(deal) {
  return deal.judged.filter(each => each.verdict && !each.again);
}

/** Those not yet put right, each with its deal. The one that has waited longest is first. */
export function mistakesToDrill(deals = keptDeals("played")) {
  return deals
    .flatMap(deal => firstTries(deal).map(decision => ({ deal, decision })))
    .filter(({ decision }) => decision.verdict.isMistake && !decision.isPutRight)
    .sort((one, other) => (one.decision.triedAt ?? 0) - (other.decision.triedAt ?? 0));
}

export function drillNextMistake() {
  const [next] = mistakesToDrill();
  const step = next?.decision.step;
  state.match.aside = next
    ? { ...next.deal, moves: next.deal.moves.slice(0, step), judged: [], drilled: step }
    : null;
}

export function isDrilled(deal) {
  return deal.drilled !== undefined;
}

export function makeMyMove(move) {
  const deal = dealNow();
  const step = deal.moves.length;
  const { stage, legal } = standingOf(deal);
  if (legal.length > 1)
    deal.judged.push({ step, move, stage, again: deal.judged.at(-1)?.step === step });
  addMove(deal, move);
}

function addMove(deal, move) {
  deal.moves.push(move);
  keepIfOver(deal);
}

function keepIfOver(deal) {
  if (deal === state.match.deal && standingOf(deal).stage === "over") keepDeal("played", deal);
}

/** The reader's last decision that still stands. */
export function lastDecision(deal) {
  return deal.judged.findLast(each => each.step < deal.moves.length);
}

/** The decision that the table waits on: for its verdict, or for the answer to a warning. */
export function heldDecision(deal) {
  const last = deal.judged.at(-1);
  if (last?.step !== deal.moves.length - 1) return null;
  const holds =
    state.settings.tutor && !last.heard && (last.verdict === undefined || last.verdict?.isBlunder);
  return holds || isDrilled(deal) ? last : null;
}

/** After a warning the first try still counts. Any other move is taken for a slip of the finger. */
export function takeBack() {
  const deal = dealNow();
  const last = lastDecision(deal);
  const wasWarned = heldDecision(deal)?.verdict;
  deal.moves.length = last.step;
  deal.judged.length = deal.judged.indexOf(last) + (wasWarned ? 1 : 0);
}

function noteVerdict(deal, decision, verdict) {
  decision.verdict = verdict;
  keepIfOver(deal);
  const kept = isDrilled(deal) && verdict && keptDeal("played", deal.id);
  if (!kept) return;
  const mistake = kept.judged.find(each => each.step === deal.drilled);
  Object.assign(mistake, { triedAt: Date.now(), isPutRight: !verdict.isMistake });
  keepDeal("played", kept);
}

export function unjudged(deal) {
  return deal.judged.find(each => each.verdict === undefined);
}

function keyOf({ id, table, scoring, moves }, step = moves.length) {
  return [id, table, scoring, moves.slice(0, step)].join();
}

async function judge(deal, { step, move }) {
  isJudging = true;
  const key = keyOf(deal, step);
  const verdict = await askTutor(deal, step, move);
  isJudging = false;
  change(() => {
    // The reader or another tab may have gone on meanwhile.
    const now = dealNow();
    const decision = unjudged(now);
    if (decision?.move === move && keyOf(now, decision.step) === key)
      noteVerdict(now, decision, verdict);
  });
}

/** For this turn, if the reader asked for one: undefined while the tutor thinks; else null. */
export function hintNow() {
  return turn.key === keyOf(dealNow()) && turn.wantsHint ? turn.hint : null;
}

export function askForHint() {
  turn.wantsHint = true;
}

/** The tutor starts to think as soon as the turn comes, so that it is ready when the reader is. */
async function thinkAhead(deal, own) {
  own.hint = await askTutor(deal, deal.moves.length);
  if (own === turn && own.wantsHint) change();
}

/** Start whatever comes next. It is called after each change. */
export function goOn() {
  const deal = dealNow();
  clearTimeout(timer);
  if (!deal) return;
  if (!isJudging && unjudged(deal)) judge(deal, unjudged(deal));
  if (state.settings.view !== "play" || document.hidden) return;
  const { seat, legal, play } = standingOf(deal);
  const key = keyOf(deal);
  if (turn.key !== key) turn = { key, since: performance.now() };
  if (seat === null || heldDecision(deal)) return;
  if (seat === ME && !(play?.count >= 36)) {
    if (legal.length > 1) turn.thinking ??= thinkAhead(deal, turn);
    return;
  }
  // The last trick plays itself.
  const pause = play?.count && !play.position ? TRICK_PAUSE : PAUSE;
  timer = setTimeout(
    () =>
      change(() => {
        const now = dealNow();
        if (keyOf(now) === key) addMove(now, computerOf(now).move(now));
      }),
    turn.since + pause - performance.now(),
  );
}
