// Play: the table, the reader's cards, and what the tutor says.

import { PASS } from "../game/auction.js";
import { DECK, FOUR, ME, bestSuit, cardsIn, suitOf } from "../game/cards.js";
import { standingOf } from "../kept/deals.js";
import { offerUndo, state } from "../kept/state.js";
import {
  askForHint,
  dealNow,
  drillNextMistake,
  heldDecision,
  hintNow,
  isDrilled,
  lastDecision,
  makeMyMove,
  startMatch,
  takeBack,
} from "../match.js";
import { CLOSE } from "../tutor/calls.js";
import { addButton, addCallKeys, addCardKey, control, moveByArrows } from "./controls.js";
import { byId, cardFace, colourOf, element, paragraphs, say } from "./parts.js";
import { mistakeHeading, reasonFor } from "./reasons.js";
import { showSummary } from "./summary.js";
import {
  SYMBOLS,
  WORDS,
  callText,
  cardText,
  fill,
  moveText,
  suitText,
  tableWords,
  whole,
} from "./words.js";

const SUITS_IN_HAND = [0, 1, 3, 2]; // so that black and red take turns
let table; // the deal on show: how it stands, the reader's `cards`, and the moves `allowed` now

function figure(headline, note) {
  return element("div", "", element("b", "", ...[headline].flat()), element("span", "", note));
}

/** Each side's total and the points that it has taken, either side of the contract. */
function showStatus({ deal, auction, play, result, held }) {
  const totals = result && !held && !state.match.aside ? result.totals : deal.totals;
  const [ours, theirs] = totals.map((total, team) =>
    figure(
      fill(WORDS.totals[team], { total: whole(total) }),
      play ? fill(WORDS.taken, { points: play.points[team] }) : "",
    ),
  );
  const trump = play ? [element("i", colourOf(play.trump), ` ${SYMBOLS[play.trump]}`)] : [];
  const contract = auction.high
    ? figure([String(auction.high), ...trump], WORDS.seats[auction.declarer])
    : figure("", "");
  byId("status").replaceChildren(ours, contract, theirs);
}

/** A finished trick stays on the table until the next lead. */
function showFelt({ deal, auction, play, seat: onTurn, held }) {
  const number = play ? Math.max(Math.ceil(play.count / 4) - 1, 0) : 0;
  const trick = play?.trick(number);
  byId("felt").replaceChildren(
    ...FOUR.map(seat => {
      const card = trick?.cards[(seat - trick.leader) & 3];
      const name = element("span", "name", WORDS.seats[seat]);
      if (seat === ((deal.first + 3) & 3)) name.append(element("small", "", WORDS.dealer));
      const calls = element("span", "calls", auction.made[seat].map(callText).join(", "));
      const place = element("div", `seat seat-${seat}`, name, calls);
      if (play) place.append(card === undefined ? element("span", "face empty") : cardFace(card));
      place.classList.toggle("on-turn", seat === onTurn && !held);
      place.classList.toggle("wins", seat === trick?.winner);
      return place;
    }),
  );
  byId("felt").classList.toggle("playing", Boolean(play));
  const last = play?.count >= 4 && play.trick((play.count >> 2) - 1);
  byId("last-trick").replaceChildren(
    ...(last
      ? [
          fill(WORDS.lastTrick, { seat: WORDS.seats[last.winner] }),
          " ",
          element(
            "span",
            "",
            ...last.cards.map(card => element("b", colourOf(suitOf(card)), ` ${cardText(card)}`)),
          ),
        ]
      : [tableWords(deal).name]),
  );
}

function hintHeading({ best }, stage, hand) {
  if (stage === "card") return fill(WORDS.playCard, { card: cardText(best) });
  if (stage === "trump") return fill(WORDS.nameSuit, { suit: suitText(best) });
  return best === PASS
    ? WORDS.pass
    : fill(WORDS.bid, { bid: best, suit: suitText(bestSuit(hand)) });
}

function showTutor({ deal, auction, stage, held, hint, allowed }) {
  const tutor = (...words) => say("tutor", ...words);
  const { verdict } = held ?? {};
  if (verdict) {
    const reason = reasonFor(verdict, held.stage, auction, deal.totals);
    if (verdict.isMistake) tutor("bad", mistakeHeading(verdict, held.stage), reason);
    else tutor("good", WORDS.putRight);
  } else if (hint) {
    const reason = reasonFor(hint, stage, auction, deal.totals);
    const close = hint.loss < CLOSE && fill(WORDS.close, { calls: moveText(stage, hint.move) });
    const why = reason ? [hint.loss >= 1 && reason, close] : WORDS.allAlike;
    tutor("good", hintHeading(hint, stage, deal.hands[ME]), why);
  } else if (hint === undefined) tutor("idle", WORDS.thinking);
  else if (allowed.length) tutor("idle", WORDS.yourTurn[["call", "trump", "card"].indexOf(stage)]);
  else tutor("idle", "");
}

export function showPlay() {
  const deal = dealNow();
  const standing = standingOf(deal);
  const { stage, seat, legal, play } = standing;
  const held = heldDecision(deal);
  const hint = state.settings.tutor ? hintNow() : null;
  const cards = cardsIn(play ? play.held.subarray(0, 4) : deal.hands[ME]);
  table = { ...standing, deal, held, hint, cards, allowed: seat === ME && !held ? legal : [] };
  const { aside } = state.match;
  const isOver = stage === "over" && !held;
  const isUntouched = !aside && !deal.judged.length;
  showStatus(table);
  showFelt(table);
  showTutor(table);
  paragraphs(
    "play-notes",
    aside && (isDrilled(aside) ? WORDS.drilling : WORDS.replaying),
    isUntouched && tableWords(deal).standIn,
  );
  if (isOver) showSummary(deal, standing);
  const keys =
    held && held.verdict !== undefined
      ? isDrilled(deal)
        ? "tried"
        : "warned"
      : (held?.stage ?? stage);
  return [
    isOver ? "summary" : "table",
    keys,
    ((isUntouched && hint === null) || (isOver && !aside)) && "choices",
  ];
}

export function addPlayControls() {
  const look = (stage, move) => ({
    disabled: table.stage !== stage || !table.allowed.includes(move),
    marks: { hinted: table.stage === stage && table.hint?.best === move },
  });
  addCallKeys("play-keys", makeMyMove, call => look("call", call));
  for (const suit of SUITS_IN_HAND) {
    const face = () => ({ text: SYMBOLS[suit], label: WORDS.suits[suit], ...look("trump", suit) });
    addButton("trump-keys", () => makeMyMove(suit), face).className = colourOf(suit);
    for (const card of DECK.filter(each => suitOf(each) === suit)) {
      addCardKey(
        "my-cards",
        card,
        () => makeMyMove(card),
        () => {
          const { disabled, marks } = look("card", card);
          const isDue = table.stage === "card" && table.allowed.length > 0;
          const more = { barred: disabled && isDue, trump: table.play?.trump === suit };
          return { disabled, hidden: !table.cards.includes(card), marks: { ...marks, ...more } };
        },
      );
    }
  }
  moveByArrows("trump-keys", 1);
  moveByArrows("my-cards", 1);
  control(byId("take-back"), takeBack);
  control(byId("keep-move"), () => (dealNow().judged.at(-1).heard = true));
  control(byId("next-mistake"), drillNextMistake);
  control(byId("undo-move"), takeBack, () => ({
    hidden: isDrilled(table.deal),
    disabled: !lastDecision(table.deal) || table.stage === "over",
  }));
  control(byId("hint"), askForHint, () => ({
    hidden: !state.settings.tutor || isDrilled(table.deal),
    disabled: table.allowed.length < 2,
  }));
  control(
    byId("tutor-switch"),
    () => (state.settings.tutor = !state.settings.tutor),
    () => ({
      hidden: isDrilled(table.deal),
      pressed: state.settings.tutor,
    }),
  );
  control(
    byId("new-match"),
    () => {
      offerUndo("match", "matchCleared");
      startMatch();
    },
    () => ({
      hidden: Boolean(state.match.aside),
      disabled: !table.deal.judged.length && !table.deal.totals.some(Boolean),
    }),
  );
  control(
    byId("to-match"),
    () => (state.match.aside = null),
    () => ({ hidden: !state.match.aside }),
  );
}
