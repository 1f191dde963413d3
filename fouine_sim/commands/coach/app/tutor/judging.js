// Judging a trump or a card, as commands/review/judging.py: `expert` plays each choice out on the
// same layouts. The best is picked on some, and measured on others.

import { choicesIn } from "../computer/features.js";
import { UNIT_SCORE } from "../computer/network.js";
import {
  ALL_POINTS,
  DECK,
  FOUR,
  bestSuit,
  bitOf,
  cardsIn,
  pointsIn,
  suitOf,
} from "../game/cards.js";
import { diceFor } from "../game/chance.js";
import { follow, scoreFor } from "../game/deal.js";
import { Play } from "../game/play.js";
import { scoresOf } from "../game/scoring.js";
import { Layouts } from "./layouts.js";

// Work is counted in cards played, and never by the clock, so a slow phone judges alike.
const WORK_TO_PICK = 11_000;
const WORK_TO_MEASURE = 16_000;
const WORK_TO_EXPLAIN = 3000;
const STEPS_A_CARD = 5;
const CARDS_TO_SET_UP = 1;
const ROUND = 12;
const MOST_LAYOUTS = 600;
// The expert's own score counts as evidence, as in players/search.py: a unit of it is worth so many
// points, which are right to within DOUBT. Gains spread by SPREAD until play-outs say otherwise.
const POINTS_A_UNIT = 0.6;
const DOUBT = 3;
const SPREAD = 30;
const FIRST_LAYOUTS = 8;
// A choice is dropped once it trails by so many standard errors.
const HOPELESS = 2;
// A mistake and a blunder lose so many points, and surely more than 1.
const CARD_MISTAKE = 3;
const CARD_BLUNDER = 7;
const SURELY = 2;
const POINT_CARDS = DECK.filter(card => pointsIn(bitOf(card)));

export class Judge {
  /** For the seat on turn in this view. */
  constructor(computer, view) {
    const { auction, play, seat } = follow(view, computer.rules);
    const dice = diceFor([...view.hands[seat], view.first, ...view.moves]);
    Object.assign(this, { expert: computer.expert, auction, play, seat, played: 0 });
    this.layouts = new Layouts(computer, view, dice);
    this.leads = Array.from({ length: ALL_POINTS + 1 }, (_, taken) => {
      const [ours, theirs] = scoreFor(seat, scoresOf(computer.rules, auction, view.totals, taken));
      return ours - theirs;
    });
    this.choices = play ? cardsIn(FOUR.map(suit => choicesIn(play, suit))) : FOUR;
    this.ranking = this.#rank(play ? this.expert.choose(play) : bestSuit(view.hands[seat]));
  }

  /** The best choice, measured against the next. */
  hint() {
    const [best, next] = this.ranking;
    if (next === undefined) return { best, move: best, loss: 0 };
    return this.#measure(best, next, WORK_TO_EXPLAIN);
  }

  verdict(move) {
    const equal = this.choices.find(each => each <= move && suitOf(each) === suitOf(move));
    const [best] = this.ranking;
    if ((this.play ? equal : move) === best) return { best: move, move, loss: 0 };
    return this.#measure(best, move, WORK_TO_MEASURE);
  }

  get #work() {
    return this.played + this.layouts.steps / STEPS_A_CARD;
  }

  /** Each move on one new layout, until the declarers' least and most points settle the matter. */
  #playOut(moves, isSettled) {
    const {
      play: past,
      auction: { declarer },
    } = this;
    const hands = this.layouts.draw();
    const reached = new Map();
    return moves.map(move => {
      const play = new Play(hands, declarer, past ? past.trump : move);
      for (let n = 0; n < past?.count; n++) play.add(past.cards[n]);
      if (past) play.add(move);
      while (play.position) this.#playOne(play);
      while (!isSettled(play.points[declarer & 1], ALL_POINTS - play.points[~declarer & 1])) {
        // Two moves often lead to the same cards and leader, and then to the same tricks.
        const key = play.gone.reduce(
          (sum, holding) => 1024 * sum + holding,
          4 * play.trump + play.seat,
        );
        const earlier = reached.get(key);
        if (!earlier) reached.set(key, play);
        for (let n = 0; n < 4; n++) {
          if (earlier) play.add(earlier.cards[play.count]);
          else this.#playOne(play);
        }
      }
      this.played += CARDS_TO_SET_UP;
      return play;
    });
  }

  #playOne(play) {
    play.add(this.expert.choose(play));
    this.played++;
  }

  #taken(play) {
    return play.points[play.declarer & 1];
  }

  /** The choices, best first. */
  #rank(usual) {
    const {
      leads,
      expert: { scores },
    } = this;
    const opinion = move =>
      this.play ? (POINTS_A_UNIT * (scores[move] - scores[usual])) / UNIT_SCORE : 0;
    const all = this.choices.map(move => ({
      move,
      opinion: opinion(move),
      sum: 0,
      squares: 0,
      layouts: 0,
    }));
    const isSettled = (least, most) => leads[least] === leads[most];
    let running = all;
    for (let drawn = 0; drawn < MOST_LAYOUTS && this.#work < WORK_TO_PICK; drawn++) {
      if (drawn % ROUND === 0) running = contenders(running);
      if (running.length === 1) break;
      const rivals = running.filter(each => each.move !== usual);
      const plays = this.#playOut([usual, ...rivals.map(each => each.move)], isSettled);
      const [base, ...others] = plays.map(play => leads[this.#taken(play)]);
      for (const each of running) {
        const gain = each.move === usual ? 0 : others[rivals.indexOf(each)] - base;
        each.sum += gain;
        each.squares += gain * gain;
        each.layouts++;
      }
    }
    const place = each => estimate(each).gain + (running.includes(each) ? 1000 : 0);
    return all.sort((one, other) => place(other) - place(one)).map(each => each.move);
  }

  /** What `move` loses to `best`, how often each makes the contract, and the card at stake. */
  #measure(best, move, work) {
    const end = this.#work + work;
    const made = [0, 0];
    const gained = POINT_CARDS.map(() => 0);
    const ours = (play, card) =>
      play.won[4 * (this.seat & 1) + suitOf(card)] & bitOf(card) ? 1 : 0;
    let count = 0;
    let sum = 0;
    let squares = 0;
    for (; count < ROUND || (count < MOST_LAYOUTS && this.#work < end); count++) {
      const plays = this.#playOut([best, move], (least, most) => least === most);
      const taken = plays.map(this.#taken);
      const gain = this.leads[taken[0]] - this.leads[taken[1]];
      sum += gain;
      squares += gain * gain;
      taken.forEach((points, n) => (made[n] += points >= this.auction.high));
      POINT_CARDS.forEach((card, n) => (gained[n] += ours(plays[0], card) - ours(plays[1], card)));
    }
    const loss = sum / count;
    const most = Math.max(...gained);
    const error = Math.sqrt(Math.max(squares / count - loss * loss, 0) / (count - 1));
    const isMistake = loss >= CARD_MISTAKE && loss - SURELY * error > 1;
    return {
      best,
      move,
      loss,
      isMistake,
      isBlunder: isMistake && loss >= CARD_BLUNDER,
      makes: made.map(times => times / count),
      turnsOn: this.play && most > 0 ? POINT_CARDS[gained.indexOf(most)] : null,
    };
  }
}

/** A choice's gain on the usual one, from the expert's score and the play-outs together. */
function estimate({ opinion, sum, squares, layouts }) {
  const noise = (squares + FIRST_LAYOUTS * SPREAD ** 2) / (layouts + FIRST_LAYOUTS);
  const worth = noise / DOUBT ** 2; // of the opinion, in layouts
  return { gain: (opinion * worth + sum) / (worth + layouts), variance: noise / (worth + layouts) };
}

function contenders(running) {
  const estimates = running.map(estimate);
  const most = Math.max(...estimates.map(each => each.gain));
  return running.filter(
    (_, n) => (most - estimates[n].gain) ** 2 < HOPELESS ** 2 * estimates[n].variance,
  );
}
