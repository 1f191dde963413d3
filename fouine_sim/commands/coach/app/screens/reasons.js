// Why one choice beats another, as report/reasons.py.

import { PASS } from "../game/auction.js";
import { WORDS, cardText, chanceText, fill, moveText, sentences, whole } from "./words.js";

// One ending is reason enough if it accounts for this share of all that differs.
const ENOUGH = 0.8;
const OFTEN = 0.5;

/** The one or two endings whose rates differ most. One side's making and failing are one story. */
function decidingEndings(better, worse) {
  const gaps = better.endings.map((rate, n) => Math.abs(rate - worse.endings[n]));
  const side = start => (gaps[start + 1] > gaps[start] ? start + 1 : start);
  const [first, second] = [side(0), side(2)].sort((one, other) => gaps[other] - gaps[one]);
  return gaps[first] >= ENOUGH * (gaps[first] + gaps[second]) ? [first] : [first, second];
}

/** A sentence for each, with the deciding endings that are likely or likelier with it. */
export function callReason(better, worse) {
  const places = decidingEndings(better, worse);
  return sentences(
    [
      [better, worse],
      [worse, better],
    ].map(([own, other]) => {
      const likely = places.filter(n => own.endings[n] > Math.min(other.endings[n], OFTEN));
      const rates = (likely.length ? likely : [own.endings.indexOf(Math.max(...own.endings))]).map(
        n => fill(WORDS.endings[n], { rate: chanceText(own.endings[n]) }),
      );
      const points = Math.round(own.lead);
      return fill(WORDS.reason, {
        choice: moveText("call", own.call),
        endings: new Intl.ListFormat(document.documentElement.lang).format(rates),
        worth: fill(points < 0 ? WORDS.behind : WORDS.ahead, { points: whole(Math.abs(points)) }),
      });
    }),
  );
}

export function sacrificeNote(option, auction) {
  return option.isSacrifice && auction.legal[0] === PASS && WORDS.isSacrifice;
}

function cardReason({ best, move, makes, turnsOn }, stage, weDeclare) {
  const [first, second] = makes.map(chanceText);
  const blanks = { better: moveText(stage, best), worse: moveText(stage, move), first, second };
  const contract = first === second ? WORDS.eitherWay : weDeclare ? WORDS.weMake : WORDS.theyMake;
  const atStake =
    turnsOn === best ? WORDS.playedNow : turnsOn === move ? WORDS.keptForLater : WORDS.winsCard;
  return sentences(
    fill(contract, blanks),
    turnsOn !== null && fill(atStake, { ...blanks, card: cardText(turnsOn) }),
  );
}

/** For one of the tutor's verdicts, in a deal that has come to this auction. */
export function reasonFor(verdict, stage, auction, score) {
  if (verdict.best === verdict.move) return "";
  if (stage !== "call") return cardReason(verdict, stage, !(auction.declarer & 1));
  return sentences(callReason(...verdict.options), score.some(Boolean) && WORDS.scoreCounts);
}

/** A call's loss is taken between the whole numbers that its reason gives. */
export function shownLoss({ loss, options }) {
  return options ? Math.round(options[0].worth) - Math.round(options[1].worth) : Math.round(loss);
}

export function mistakeHeading(verdict, stage) {
  const [move, best] = [verdict.move, verdict.best].map(each => moveText(stage, each));
  return fill(WORDS.instead, { move, best, points: whole(shownLoss(verdict)) });
}
