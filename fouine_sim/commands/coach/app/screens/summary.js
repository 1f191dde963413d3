// After a deal: its score, what the computer made of the same cards, and the costliest decisions.

import { FOUR } from "../game/cards.js";
import { standingOf } from "../kept/deals.js";
import { state } from "../kept/state.js";
import { dealNow, firstTries, nextDeal, playAgain, unjudged } from "../match.js";
import { computerOf } from "../numbers.js";
import { control } from "./controls.js";
import { byId, element, say, suitsOf } from "./parts.js";
import { mistakeHeading, reasonFor } from "./reasons.js";
import { WORDS, callText, cardText, fill, sentences, signed, suitText } from "./words.js";

const MOST_MISTAKES = 3;

function outcomeOf({ auction, play, result }) {
  if (!play) return WORDS.passedOut;
  const ending = 2 * (auction.declarer & 1) + (result.taken < auction.high ? 1 : 0);
  return fill(WORDS.outcomes[ending], {
    bid: auction.high,
    suit: suitText(play.trump),
    taken: result.taken,
  });
}

function scoresIn({ result: { scores } }) {
  return { ours: signed(scores[0]), theirs: signed(scores[1]) };
}

/** When it was, and what had been called or laid. */
function momentOf(deal, { step, stage }) {
  const { auction, play } = standingOf({ ...deal, moves: deal.moves.slice(0, step) });
  if (stage === "trump") return WORDS.atTrump;
  if (stage === "call") {
    return fill(step ? WORDS.afterCalls : WORDS.firstCall, {
      calls: auction.calls.map(callText).join(", "),
    });
  }
  const number = play.count >> 2;
  const cards = play.trick(number).cards.map(cardText).join(" ");
  return fill(cards ? WORDS.afterCards : WORDS.onLead, { number: number + 1, cards });
}

function mistakeItem(deal, auction, decision) {
  const { verdict, stage, step, move } = decision;
  return element(
    "li",
    "",
    element(
      "small",
      "",
      sentences(momentOf(deal, decision), deal.moves[step] !== move && WORDS.takenBack),
    ),
    element("h3", "", mistakeHeading(verdict, stage)),
    element("p", "", reasonFor(verdict, stage, auction, deal.totals)),
  );
}

export function showSummary(deal, standing) {
  const { scores, winner } = standing.result;
  const alone = computerOf(deal).playAlone(deal);
  const isWon = winner !== null && !state.match.aside;
  const lead = isWon ? 0.5 - winner : scores[0] - scores[1];
  say(
    "outcome",
    lead > 0 ? "good" : lead < 0 ? "bad" : "idle",
    isWon ? WORDS.winners[winner] : outcomeOf(standing),
    isWon && outcomeOf(standing),
    standing.play && fill(WORDS.scored, scoresIn(standing)),
  );
  byId("computers-score").textContent = sentences(
    fill(WORDS.computerScored, scoresIn(alone)),
    outcomeOf(alone),
  );
  const mistakes = firstTries(deal)
    .filter(each => each.verdict.isMistake)
    .sort((one, other) => other.verdict.loss - one.verdict.loss)
    .slice(0, MOST_MISTAKES);
  byId("costliest").textContent = unjudged(deal)
    ? WORDS.thinking
    : mistakes.length
      ? WORDS.costliest
      : WORDS.noMistake;
  byId("mistakes").replaceChildren(
    ...mistakes.map(each => mistakeItem(deal, standing.auction, each)),
  );
  byId("all-hands").replaceChildren(
    ...FOUR.map(seat =>
      element("p", "", element("b", "", WORDS.seats[seat]), ...suitsOf(deal.hands[seat])),
    ),
  );
}

export function addSummaryControls() {
  const waits = () => Boolean(unjudged(dealNow()));
  control(
    byId("next-deal"),
    () => (state.match.aside ? (state.match.aside = null) : nextDeal()),
    () => ({
      text: state.match.aside
        ? WORDS.toMatch
        : standingOf(dealNow()).result.winner === null
          ? WORDS.nextDeal
          : WORDS.newMatch,
      disabled: waits(),
    }),
  );
  control(byId("play-again"), playAgain, () => ({ disabled: waits() }));
}
