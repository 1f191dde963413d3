// Drill: a hand and an auction to call on. The `question` is a deal that has come to the reader.

import { PASS, auctionAtMyTurn } from "../game/auction.js";
import { ME, bestSuit } from "../game/cards.js";
import { below } from "../game/chance.js";
import { standingOf } from "../kept/deals.js";
import { offerUndo, state } from "../kept/state.js";
import { tableOf } from "../numbers.js";
import { CLOSE, callVerdict, optionsFor } from "../tutor/calls.js";
import { showOptions, showPosition } from "./answer.js";
import { addCallKeys, control } from "./controls.js";
import { byId, say } from "./parts.js";
import { reasonFor, sacrificeNote, shownLoss } from "./reasons.js";
import { WORDS, fill, tenths, whole } from "./words.js";

const recordName = () => `${state.settings.table} ${state.settings.scoring}`;
const drillRecord = () => state.drill.records[recordName()] ?? { hands: 0, cost: 0 };

/** What optionsFor takes. */
function drillPosition() {
  const { question } = state.drill;
  return [tableOf(question), question.hands[ME], standingOf(question).auction, question.totals];
}

export function dealQuestion() {
  const { table, scoring } = state.settings;
  const { drills, rules } = tableOf(state.settings);
  const drill = drills[below(drills.length)];
  const moves = drill.slice(4);
  const { first } = auctionAtMyTurn(moves, rules);
  state.drill.question = {
    table,
    scoring,
    hands: [drill.slice(0, 4)],
    first,
    totals: [0, 0],
    moves,
  };
}

function answerQuestion(call) {
  const { hands, cost } = drillRecord();
  const { loss } = callVerdict(...drillPosition(), call);
  state.drill.question.answer = call;
  state.drill.records[recordName()] = { hands: hands + 1, cost: cost + loss };
}

export function showDrill() {
  const position = drillPosition();
  const [table, hand, auction, score] = position;
  const { answer } = state.drill.question;
  const { hands, cost } = drillRecord();
  showPosition(hand, auction);
  byId("average").textContent = !hands
    ? WORDS.noAverage
    : fill(WORDS.average, { count: whole(hands), points: tenths(cost / hands) });
  if (answer === undefined) {
    say("verdict", "idle", WORDS.yourCall, WORDS.drillScore);
    return ["question"];
  }
  const verdict = callVerdict(...position, answer);
  const { best } = verdict;
  const lost = shownLoss(verdict);
  const heading =
    lost >= CLOSE
      ? fill(WORDS.mistake, { points: whole(lost) })
      : answer === best
        ? WORDS.best
        : WORDS.nearly;
  say(
    "verdict",
    lost >= CLOSE ? "bad" : "good",
    heading,
    best === PASS
      ? WORDS.passWasBest
      : fill(WORDS.bidWasBest, { bid: best, suit: WORDS.suits[bestSuit(hand)] }),
    reasonFor(answer === best ? callVerdict(...position) : verdict, "call", auction, score),
    sacrificeNote(verdict.options[0], auction),
  );
  showOptions(table, optionsFor(...position), auction, score, answer);
  return ["answer"];
}

export function addDrillControls() {
  addCallKeys("drill-keys", answerQuestion, call => ({
    disabled: !standingOf(state.drill.question).legal.includes(call),
  }));
  control(byId("next"), dealQuestion);
  control(
    byId("restart"),
    () => {
      offerUndo("drill", "recordCleared");
      delete state.drill.records[recordName()];
    },
    () => ({ disabled: !drillRecord().hands }),
  );
}
