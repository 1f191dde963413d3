// What a deal scores, and who wins a match, as game/scoring.py. Totals and scores are by team.

import { lastBid } from "./auction.js";
import { ALL_POINTS } from "./cards.js";

export function defendersScore(rules, total, haveBid) {
  const rule = rules.defenders_score;
  return rule === "always" || (rule === "under-100" && (total < 100 || haveBid));
}

/** If the declarers take so many points. */
export function scoresOf(rules, auction, totals, taken) {
  const team = auction.declarer & 1;
  const scores = [0, 0];
  if (!auction.high) return scores;
  const haveBid = lastBid(auction, team + 1) + lastBid(auction, team + 3) > 0;
  scores[team] = taken >= auction.high ? taken : -auction.high;
  if (defendersScore(rules, totals[1 - team], haveBid)) scores[1 - team] = ALL_POINTS - taken;
  return scores;
}

/** A team, or null while the match goes on. */
export function matchWinner(rules, [ours, theirs], declarers = 0) {
  const hasLost = total => Boolean(rules.lose_at) && total <= -rules.lose_at;
  if (ours >= rules.target && theirs >= rules.target) return declarers;
  if (ours >= rules.target || hasLost(theirs)) return 0;
  return theirs >= rules.target || hasLost(ours) ? 1 : null;
}
