// The bidder that self-play found, as bidders/solved.py and bidders/stakes.py.

import { CALLS, PASS } from "../game/auction.js";
import { defendersScore, matchWinner } from "../game/scoring.js";

const MODELS_PER_RULES = 5;
const FIRST_PRICED = 2;
const NO_JUMP_OVER = 80;
const WHOLE = 256;
const SLACK = 40;
const FLOOR_SLACK = 100;
const USUAL_LOSS = 70;
const USUAL_GAINS = [65, 80, 95];
const HEEDED = 0.45;
const HEEDED_IF_DEFENDERS_SCORE = 0.2;

function matchChance(rules, ours, theirs) {
  const winner = matchWinner(rules, [ours, theirs]);
  if (winner !== null) return 1 - winner;
  const odds = (own, other) =>
    (rules.target - other + SLACK) * (rules.lose_at ? own + rules.lose_at + FLOOR_SLACK : 1);
  return odds(ours, theirs) / (odds(ours, theirs) + odds(theirs, ours));
}

function ownStakes(rules, ours, theirs) {
  const now = matchChance(rules, ours, theirs);
  const point = (now - matchChance(rules, ours - USUAL_LOSS, theirs)) / USUAL_LOSS;
  let bonus = 0;
  for (const gain of USUAL_GAINS)
    bonus += matchChance(rules, ours + gain, theirs) - now - gain * point;
  return [point, bonus / USUAL_GAINS.length];
}

/** The price of a point that either team scores, of a contract that we make, and of theirs. */
function stakesOf(rules, ours, theirs) {
  if ((!ours && !theirs) || (ours <= -rules.target && !rules.lose_at)) return null;
  const heeded = rules.defenders_score === "never" ? HEEDED : HEEDED_IF_DEFENDERS_SCORE;
  const [ourPoint, weMake] = ownStakes(rules, ours, theirs);
  const [theirPoint, theyMake] = ownStakes(rules, theirs, ours);
  const unit = (2 * WHOLE * heeded) / Math.max(ourPoint + theirPoint, 1e-12);
  return [(unit * (ourPoint - theirPoint)) / 2, unit * weMake, -unit * theyMake].map(Math.trunc);
}

export function solvedBidder(models, rules) {
  return (auction, [ours, theirs]) => {
    const scoring = defendersScore(rules, ours, true) + defendersScore(rules, ours, false);
    const first = MODELS_PER_RULES * (2 * scoring + (rules.auction === "once"));
    const model = first + rules.dealer_must_bid;
    const state = models.stateOf(auction);
    const margin = models.passRow(model, state);
    const noise = models.noiseOf(model);
    const priced = [0, 1, 2].map(n => models.passRow(first + FIRST_PRICED + n, state));
    const prices = stakesOf(rules, ours, theirs);
    const calls = CALLS.filter(call => call === PASS || call > auction.high);

    function atStake(choice) {
      const paid = n => prices[n] * models.value(priced[n] + choice);
      return Math.floor((paid(0) + Math.floor((paid(1) + paid(2)) / 100)) / WHOLE);
    }

    return (hand, chance) => {
      let best = 0;
      let most = -Infinity;
      models.hold(hand);
      for (let choice = 0; choice < calls.length; choice++) {
        const luck = (chance.noise[choice < 6 ? 0 : 1] >> (5 * (choice % 6))) & 31;
        const value = models.value(margin + choice) + noise * luck + (prices ? atStake(choice) : 0);
        if (value > most) {
          best = choice;
          most = value;
        }
      }
      return calls[auction.high >= NO_JUMP_OVER ? Math.min(best, 1) : best];
    };
  };
}
