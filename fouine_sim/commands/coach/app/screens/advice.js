// Advice: the reader taps in a real deal, and sees what each call is worth.

import { BID_STEP, PASS, auctionOf } from "../game/auction.js";
import {
  DECK,
  FOUR,
  HAND_SIZE,
  ME,
  RANKS,
  bestSuit,
  bitOf,
  cardsIn,
  suitOf,
} from "../game/cards.js";
import { matchWinner } from "../game/scoring.js";
import { forgetDeal, keepDeal, newId } from "../kept/deals.js";
import { STEPS, act, offerUndo, state } from "../kept/state.js";
import { tableOf } from "../numbers.js";
import { CLOSE, optionsFor, rivalOf } from "../tutor/calls.js";
import { showOptions, showPosition } from "./answer.js";
import { addButton, addCallKeys, addCardKey, control, moveByArrows } from "./controls.js";
import { byId, element, say } from "./parts.js";
import { callReason, sacrificeNote } from "./reasons.js";
import { WORDS, callText, fill, moveText, signed, suitText, whole } from "./words.js";

const SCORE_STEPS = [-50, -5, 5, 50];

const myRules = () => tableOf(state.settings).rules;
const realAuction = () => auctionOf(state.advice.calls, state.advice.first, myRules());
const cardCount = () => cardsIn(state.advice.hand).length;
const isTotal = total => Number.isInteger(total) && total % BID_STEP === 0;
const isMatchOver = score => matchWinner(myRules(), score) !== null;
const isWhole = () => cardCount() === HAND_SIZE && realAuction().over;

/** How the score bears on the call. */
function scoreNotes(table, auction, best) {
  const { hand, score } = state.advice;
  if (!score.some(Boolean)) return [];
  const [usual] = optionsFor(table, hand, auction, [0, 0]);
  const wouldWin = auction.declarer & 1 && score[1] + auction.high >= table.rules.target;
  return [
    wouldWin && fill(WORDS.theyWouldWin, { bid: auction.high }),
    usual.call === best.call
      ? WORDS.sameAtScore
      : fill(WORDS.otherAtScore, { call: moveText("call", usual.call) }),
  ];
}

function showBestCall(auction, suit) {
  const { hand, score } = state.advice;
  const table = tableOf(state.settings);
  const options = optionsFor(table, hand, auction, score);
  const [best, ...rest] = options;
  const near = rest
    .filter(each => best.worth - each.worth < CLOSE)
    .map(each => callText(each.call));
  say(
    "verdict",
    "good",
    best.call === PASS ? WORDS.pass : fill(WORDS.bid, { bid: best.call, suit }),
    auction.legal[0] !== PASS && WORDS.mustBid,
    callReason(best, rivalOf(options)),
    sacrificeNote(best, auction),
    scoreNotes(table, auction, best),
    near.length && fill(WORDS.close, { calls: near.join(", ") }),
  );
  showOptions(table, options, auction, score);
}

function showAnswer(auction) {
  const { hand, score } = state.advice;
  const missing = HAND_SIZE - cardCount();
  const suit = suitText(bestSuit(hand));
  const idle = (...words) => say("verdict", "idle", ...words);
  if (!score.every(isTotal)) idle(WORDS.badScore);
  else if (isMatchOver(score)) idle(WORDS.matchOver);
  else if (missing === HAND_SIZE) idle(WORDS.tapCards, WORDS.thenCalls);
  else if (missing) idle(WORDS.tapCards, fill(WORDS.cardsLeft, { count: missing }));
  else if (auction.over && !auction.high) idle(WORDS.passedOut, WORDS.isKept);
  else if (auction.over) {
    const plays = fill(WORDS.plays[auction.declarer], { bid: auction.high, suit });
    say("verdict", auction.declarer === ME ? "good" : "idle", plays, WORDS.isKept);
  } else if (auction.seat === ME) showBestCall(auction, suit);
  else
    idle(WORDS.ask[auction.seat], auction.made[ME].includes(PASS) ? WORDS.toTheEnd : WORDS.waiting);
}

export function showAdvice() {
  const { hand, calls, step, score } = state.advice;
  const auction = realAuction();
  showPosition(hand, auction);
  byId("auction").hidden = cardCount() < HAND_SIZE && step === "cards" && !calls.length;
  byId("ask").textContent = auction.over ? WORDS.over : WORDS.ask[auction.seat];
  score.forEach((total, side) => {
    const box = byId(`total-${side}`);
    box.labels[0].textContent = WORDS.sides[side];
    // A 0 is only a placeholder, so that typing never adds to it.
    if (box !== document.activeElement && total !== null) box.value = total || "";
  });
  showAnswer(auction);
  return [step];
}

/** Once its auction is over, the deal goes in the notebook. */
function noting(action) {
  return (...asked) => {
    action(...asked);
    if (!isWhole()) return;
    const { id, hand, first, calls, totals } = state.advice;
    const { table, scoring } = state.settings;
    const hands = FOUR.map(seat => (seat === ME ? hand : [0, 0, 0, 0]));
    keepDeal("real", { id, table, scoring, hands, first, totals, moves: calls });
  };
}

function addCall(call) {
  const { advice } = state;
  const { score } = advice;
  advice.calls.push(call);
  advice.totals = score.every(isTotal) && !isMatchOver(score) ? [...score] : [0, 0];
}

function clearDeal() {
  const { advice } = state;
  offerUndo("advice", isWhole() ? "dealKept" : "dealCleared");
  // The deal passes to the left, unless this one was only being typed in.
  if (cardCount() === HAND_SIZE) advice.first = (advice.first + 1) & 3;
  Object.assign(advice, { id: newId(), hand: [0, 0, 0, 0], calls: [], step: "cards" });
}

function addHandKey(card) {
  const isHeld = () => Boolean(state.advice.hand[suitOf(card)] & bitOf(card));
  addCardKey(
    "cards",
    card,
    noting(() => {
      state.advice.hand[suitOf(card)] ^= bitOf(card);
      if (cardCount() === HAND_SIZE) state.advice.step = "calls";
    }),
    () => ({ pressed: isHeld(), disabled: !isHeld() && cardCount() === HAND_SIZE }),
  );
}

function addTotal(side) {
  const label = element("label");
  const box = element("input");
  Object.assign(box, {
    type: "number",
    id: (label.htmlFor = `total-${side}`),
    step: 5,
    placeholder: 0,
  });
  box.addEventListener("focus", () => box.select());
  box.addEventListener("input", () =>
    act(() => {
      state.advice.score[side] = box.validity.badInput ? null : Number(box.value);
    }),
  );
  byId("score").append(label);
  for (const step of SCORE_STEPS) {
    const after = () => BID_STEP * Math.round(state.advice.score[side] / BID_STEP) + step;
    addButton(
      "score",
      () => (box.value = state.advice.score[side] = after()),
      () => ({
        text: signed(step),
        label: fill(WORDS.changeTotal[side], { step: signed(step) }),
        disabled: isMatchOver([after(), 0]) && Math.abs(after()) > Math.abs(after() - step),
      }),
      { repeats: true },
    );
    if (step === SCORE_STEPS[1]) byId("score").append(box);
  }
}

function stepText(step) {
  const [ours, theirs] = state.advice.score.map(total => (isTotal(total) ? whole(total) : "?"));
  return fill(WORDS[`${step}Step`], { count: cardCount(), ours, theirs });
}

export function addAdviceControls() {
  for (const step of STEPS) {
    const look = () => ({ text: stepText(step), pressed: state.advice.step === step });
    addButton("steps", () => (state.advice.step = step), look).id = `to-${step}`;
  }
  for (const seat of FOUR) {
    const look = () => ({ text: WORDS.seats[seat], pressed: state.advice.first === seat });
    addButton(
      "first",
      noting(() => (state.advice.first = seat)),
      look,
    );
  }
  DECK.forEach(addHandKey);
  moveByArrows("cards", RANKS.length);
  addCallKeys("keys", noting(addCall), call => ({ disabled: !realAuction().legal.includes(call) }));
  [0, 1].forEach(addTotal);
  control(
    byId("undo"),
    () => {
      state.advice.calls.pop();
      forgetDeal("real", state.advice.id);
    },
    () => ({ disabled: !state.advice.calls.length }),
  );
  control(byId("new-deal"), clearDeal, () => ({
    disabled: !cardCount() && !state.advice.calls.length,
  }));
  control(
    byId("new-score"),
    () => {
      offerUndo("advice", "scoreCleared");
      state.advice.score = [0, 0];
    },
    () => ({ disabled: state.advice.score.every(total => total === 0) }),
  );
}
