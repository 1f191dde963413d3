// What Advice and Drill both show: a hand, an auction, and each call's worth.

import { PASS } from "../game/auction.js";
import { FOUR } from "../game/cards.js";
import { state } from "../kept/state.js";
import { ODD, RARE, gradeOf } from "../tutor/calls.js";
import { byId, element, fillTable, paragraphs, suitsOf, tableRow } from "./parts.js";
import { WORDS, callText, chanceText, fill, signed, tableWords } from "./words.js";

/** With no options yet. */
export function showPosition(hand, auction) {
  byId("hand").replaceChildren(...(hand.some(Boolean) ? suitsOf(hand) : []));
  byId("auction").replaceChildren(
    ...FOUR.map(turn => {
      const seat = (auction.first + turn) & 3;
      const onTurn = !auction.over && seat === auction.seat;
      const calls = [...auction.made[seat].map(callText), ...(onTurn ? ["?"] : [])].join(", ");
      const name = element("span", "", WORDS.seats[seat]);
      return element("div", onTurn ? "on-turn" : "", name, element("b", "", calls));
    }),
  );
  byId("auction").hidden = false;
  byId("options").hidden = true;
  byId("doubt").textContent = "";
  paragraphs("notes", tableWords(state.settings).meaning);
}

export function showOptions(table, options, auction, score, chosen = null) {
  const [lowest] = auction.legal;
  const base = options.find(each => each.call === lowest).worth;
  const remark = text => element("small", "", ` ${text} `);
  const rows = options.map(({ call, worth, chance, isSacrifice, standsWhenWeak }, place) => {
    const making = chance === null ? [remark(WORDS.seldom)] : [chanceText(chance)];
    if (isSacrifice || standsWhenWeak)
      making.unshift(remark(isSacrifice ? WORDS.sacrifice : WORDS.whenWeak));
    const name = [callText(call), ...(call === chosen ? [remark(WORDS.yours)] : [])];
    const row = tableRow([
      name,
      signed(Math.round(worth) - Math.round(base)),
      call === PASS ? "" : making,
    ]);
    row.classList.toggle("best", place === 0);
    row.classList.toggle("chosen", call === chosen);
    return row;
  });
  const gain = lowest === PASS ? WORDS.gain : fill(WORDS.gainOverLowest, { bid: lowest });
  const { meaning, exactness } = tableWords(state.settings);
  fillTable("options", [WORDS.call, gain, WORDS.chance], rows);
  byId("options").hidden = false;
  byId("doubt").textContent =
    { [RARE]: WORDS.rare, [ODD]: WORDS.odd }[gradeOf(table, auction)] ?? "";
  paragraphs(
    "notes",
    meaning,
    WORDS.later,
    score.some(Boolean) && WORDS.atScore,
    WORDS.columns,
    exactness,
    WORDS.scorings[state.settings.scoring].rules,
  );
}
