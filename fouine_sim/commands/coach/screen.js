// What the reader sees and taps. Each tap changes `state`, and `show` draws it afresh.
// Every sentence comes from WORDS, and goes onto the page as text.

const WORDS_BY_LANGUAGE = JSON.parse(document.getElementById("words").textContent);
const VIEWS = ["advice", "drill", "pocket", "about"], STEPS = ["cards", "calls", "score"];
const RANKS = [9, 8, 7, 6, 5, 4, 3, 2, 1, 0], SCORE_STEPS = [-50, -5, 5, 50];
// The selector after each symbol keeps a phone from drawing it as an emoji.
const SYMBOLS = [..."♠♥♦♣"].map(symbol => symbol + "\ufe0e");
// Calls within so many points of the best are about as good.
const CLOSE = 3;
const STORE = `fouine-coach-${NUMBERS.id}-${document.documentElement.lang}`;

const state = {
  language: document.documentElement.lang, view: "advice", step: "cards", table: 0,
  hand: [0, 0, 0, 0], first: ME, calls: [], score: [0, 0],
  question: null, answer: null, records: TABLES.map(() => ({ hands: 0, cost: 0 })),
};

let WORDS = WORDS_BY_LANGUAGE[state.language];

const byId = id => document.getElementById(id);
const table = () => TABLES[state.table];
const tableWords = () => WORDS.tables[table().code];
const cardCount = () => state.hand.reduce((total, holding) => total + sizeOf(holding), 0);
const colourOf = suit => suit === 1 || suit === 2 ? "red" : "";
const callText = call => call === PASS ? WORDS.pass : String(call);
const isSacrifice = ({ chance }) => chance !== null && Math.round(20 * chance) < 10;

// Words and figures

function fill(message, blanks) {
  return message.replace(/\{(\w+)\}/g, (_, name) => blanks[name]);
}

function formatter(options) {
  const formats = Object.fromEntries(
    Object.keys(WORDS_BY_LANGUAGE).map(code => [code, new Intl.NumberFormat(code, options)]),
  );
  return number => formats[state.language].format(number).replace("-", "−");
}

const whole = formatter({ maximumFractionDigits: 0 });
const signed = formatter({ maximumFractionDigits: 0, signDisplay: "exceptZero" });
const tenths = formatter({ minimumFractionDigits: 1, maximumFractionDigits: 1 });
const percent = formatter({ style: "percent" });

function fillPoints([one, many], gain, blanks) {
  const size = Math.round(Math.abs(gain));
  const isOne = new Intl.PluralRules(state.language).select(size) === "one";
  return fill(isOne ? one : many, { ...blanks, points: whole(size) });
}

/** To the nearest 5%, since it is known no better, and never as a certainty. */
function chanceText(chance) {
  const rounded = Math.round(20 * chance) / 20;
  if (rounded === 0) return fill(WORDS.under, { chance: percent(0.05) });
  return rounded === 1 ? fill(WORDS.above, { chance: percent(0.95) }) : percent(rounded);
}

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function tableRow([first, ...rest], tag = "td") {
  const cells = rest.map(cell => element(tag, "", ...[cell].flat()));
  return element("tr", "", element("th", "", ...[first].flat()), ...cells);
}

function fillTable(id, headings, rows) {
  byId(id).tHead.replaceChildren(tableRow(headings, "th"));
  byId(id).tBodies[0].replaceChildren(...rows);
}

// The language. What `show` does not draw afresh has a function here, which words it.

const wordings = [];
const otherLanguage = () => Object.keys(WORDS_BY_LANGUAGE).find(code => code !== state.language);

function speak(language) {
  document.documentElement.lang = state.language = language;
  WORDS = WORDS_BY_LANGUAGE[language];
  document.title = WORDS.title;
  for (const each of document.querySelectorAll("[data-say]")) {
    each.textContent = WORDS[each.dataset.say];
  }
  for (const each of document.querySelectorAll("[data-label]")) {
    each.setAttribute("aria-label", WORDS[each.dataset.label]);
  }
  byId("steps").replaceChildren(...WORDS.steps.map(step => element("li", "", step)));
  // The one piece of markup. Python has escaped every text in it.
  byId("pocket-cards").innerHTML = WORDS.pocketHtml;
  const other = otherLanguage();
  Object.assign(byId("language"), { lang: other, textContent: other.toUpperCase() })
    .setAttribute("aria-label", WORDS_BY_LANGUAGE[other].ownName);
  for (const word of wordings) word();
}

// The answer

function showHand(hand) {
  byId("hand").replaceChildren(...(hand.some(Boolean) ? FOUR : []).map(suit => {
    const ranks = RANKS.filter(rank => hand[suit] >> rank & 1).map(rank => WORDS.ranks[rank]);
    return element("span", colourOf(suit), `${SYMBOLS[suit]} ${ranks.join(" ") || "–"}`);
  }));
}

function showAuction(auction) {
  byId("auction").replaceChildren(...FOUR.map(turn => {
    const seat = auction.first + turn & 3, onTurn = !auction.over && seat === auction.seat;
    const calls = [...auction.made[seat].map(callText), ...onTurn ? ["?"] : []].join(", ");
    const name = element("span", "", WORDS.seats[seat]);
    return element("div", onTurn ? "on-turn" : "", name, element("b", "", calls));
  }));
}

function showVerdict(tone, heading, ...sentences) {
  const more = element("p", "", sentences.filter(Boolean).join(" "));
  byId("verdict").className = tone;
  byId("verdict").replaceChildren(element("h2", "", heading), more);
}

function aboutMaking(option) {
  if (option.call === PASS) return [];
  if (option.chance === null) return [WORDS.seldomStands];
  return [fill(WORDS.makes, { chance: chanceText(option.chance) })];
}

function showOptions(options, auction, score, chosen = null) {
  const rows = options.map(option => {
    const { call, gain, chance } = option, remark = text => element("small", "", ` ${text} `);
    const making = chance === null
      ? [remark(WORDS.seldom)]
      : [...isSacrifice(option) ? [remark(WORDS.sacrifice)] : [], chanceText(chance)];
    const name = [callText(call), ...call === chosen ? [remark(WORDS.yours)] : []];
    const row = tableRow([name, signed(gain), call === PASS ? "" : making]);
    row.classList.toggle("best", option === options[0]);
    row.classList.toggle("chosen", call === chosen);
    return row;
  });
  const lowest = auction.legal[0], grade = Number(table().grades[stateOf(auction)]);
  const gain = lowest === PASS ? WORDS.gain : fill(WORDS.gainOverLowest, { bid: lowest });
  fillTable("options", [WORDS.call, gain, WORDS.chance], rows);
  byId("options").hidden = false;
  byId("doubt").textContent = { [RARE]: WORDS.rare, [ODD]: WORDS.odd }[grade] ?? "";
  showNotes(
    tableWords().meaning, WORDS.later, score.some(Boolean) && WORDS.atScore, WORDS.columns,
    tableWords().exactness, WORDS.rules,
  );
}

function showNotes(...notes) {
  byId("notes").replaceChildren(...notes.filter(Boolean).map(note => element("p", "", note)));
}

function showBestCall(auction, suit) {
  const options = optionsFor(table(), state.hand, auction, state.score), [best, ...rest] = options;
  const near = rest.filter(option => best.gain - option.gain < CLOSE).map(({ call }) => call);
  const close = near.length && fill(WORDS.close, { calls: near.map(callText).join(", ") });
  if (best.call === PASS) {
    const cost = fillPoints(WORDS.costs, rest[0].gain, { bid: rest[0].call });
    showVerdict("good", WORDS.pass, cost, close);
  } else {
    const mayPass = auction.legal.includes(PASS);
    showVerdict(
      "good", fill(WORDS.bid, { bid: best.call, suit }),
      mayPass ? fillPoints(WORDS.gains, best.gain) : WORDS.mustBid,
      ...aboutMaking(best), mayPass && isSacrifice(best) && WORDS.isSacrifice, close,
    );
  }
  showOptions(options, auction, state.score);
}

function showAdvice(auction) {
  const missing = HAND_SIZE - cardCount(), trump = bestSuit(state.hand);
  const suit = `${WORDS.suits[trump]} ${SYMBOLS[trump]}`;
  showHand(state.hand);
  showAuction(auction);
  byId("auction").hidden = missing > 0 && state.step === "cards" && !state.calls.length;
  if (!state.score.every(Number.isInteger)) showVerdict("idle", WORDS.badScore);
  else if (isMatchOver(state.score)) showVerdict("idle", WORDS.matchOver);
  else if (missing) {
    const left = fill(WORDS.cardsLeft, { count: missing });
    showVerdict("idle", WORDS.tapCards, missing === HAND_SIZE ? WORDS.thenCalls : left);
    if (missing === HAND_SIZE) showNotes(tableWords().meaning);
  } else if (auction.over && !auction.high) showVerdict("idle", WORDS.passedOut);
  else if (auction.over) {
    const plays = fill(WORDS.plays[auction.declarer], { bid: auction.high, suit });
    showVerdict(auction.declarer === ME ? "good" : "idle", plays);
  } else if (auction.seat !== ME) showVerdict("idle", WORDS.ask[auction.seat], WORDS.waiting);
  else showBestCall(auction, suit);
}

// The drill

function dealQuestion() {
  const { drills } = table(), drill = drills[Math.floor(Math.random() * drills.length)];
  const hand = drill.slice(0, 4), auction = auctionAtMyTurn(drill.slice(4));
  state.question = { hand, auction, options: optionsFor(table(), hand, auction, [0, 0]) };
  state.answer = null;
}

function answerQuestion(call) {
  const { options } = state.question, record = state.records[state.table];
  state.answer = { call, cost: options[0].gain - options.find(each => each.call === call).gain };
  record.hands++;
  record.cost += state.answer.cost;
}

function showDrill() {
  const { hand, auction, options } = state.question, { hands, cost } = state.records[state.table];
  showHand(hand);
  showAuction(auction);
  byId("auction").hidden = false;
  byId("restart").disabled = !hands;
  byId("average").textContent = !hands ? WORDS.noAverage
    : fill(WORDS.average, { count: whole(hands), points: tenths(cost / hands) });
  if (!state.answer) {
    showVerdict("idle", WORDS.yourCall, WORDS.drillScore);
    return showNotes(tableWords().meaning);
  }
  const { call, cost: lost } = state.answer, [best] = options, suit = WORDS.suits[bestSuit(hand)];
  const heading = lost >= CLOSE ? fill(WORDS.mistake, { points: whole(lost) })
    : call === best.call ? WORDS.best : WORDS.nearly;
  showVerdict(
    lost >= CLOSE ? "bad" : "good", heading,
    best.call === PASS ? WORDS.passWasBest : fill(WORDS.bidWasBest, { bid: best.call, suit }),
    ...aboutMaking(best), auction.legal.includes(PASS) && isSacrifice(best) && WORDS.isSacrifice,
  );
  showOptions(options, auction, [0, 0], call);
}

function showAbout() {
  for (const id of ["meaning", "play", "exactness"]) byId(id).textContent = tableWords()[id];
  fillTable("openings", WORDS.openingColumns, tableWords().openings.map(row => tableRow(row)));
}

// The controls. Each button has a function that says how it should look now.

const looks = new Map();

function control(button, action, look = () => ({})) {
  looks.set(button, look);
  button.addEventListener("click", () => {
    action();
    show();
    byId("screen").scrollTop = 0;
  });
  return button;
}

function addButton(parent, text, action, look) {
  const words = document.createTextNode("");
  wordings.push(() => words.data = text());
  return byId(parent).appendChild(control(element("button", "", words), action, look));
}

function addLabel(button, text) {
  wordings.push(() => button.setAttribute("aria-label", text()));
}

function addCard(suit, rank) {
  const held = () => Boolean(state.hand[suit] >> rank & 1);
  const button = addButton("cards", () => WORDS.ranks[rank], () => {
    state.hand[suit] ^= 1 << rank;
    if (cardCount() === HAND_SIZE) state.step = "calls";
  }, () => ({ pressed: held(), disabled: !held() && cardCount() === HAND_SIZE }));
  button.className = colourOf(suit);
  button.append(element("span", "", SYMBOLS[suit]));
  const blanks = () => ({ rank: WORDS.rankNames[rank], suit: WORDS.suits[suit] });
  addLabel(button, () => fill(WORDS.card, blanks()));
}

function setTotal(side, total) {
  state.score[side] = total;
  byId(`total-${side}`).value = total;
}

function addTotal(side) {
  const label = element("label"), input = element("input");
  wordings.push(() => label.textContent = WORDS.sides[side]);
  Object.assign(input, { type: "number", id: label.htmlFor = `total-${side}`, step: 5, value: 0 });
  input.addEventListener("input", () => {
    state.score[side] = input.valueAsNumber;
    show();
  });
  byId("score").append(label);
  for (const step of SCORE_STEPS) {
    const after = () => Math.round(state.score[side] || 0) + step;
    const endsIt = () => isMatchOver([after()]) && Math.abs(after()) > Math.abs(after() - step);
    const change = () => setTotal(side, after());
    const button = addButton("score", () => signed(step), change, () => ({ disabled: endsIt() }));
    addLabel(button, () => fill(WORDS.changeTotal[side], { step: signed(step) }));
    if (step === SCORE_STEPS[1]) byId("score").append(input);
  }
}

function auctionNow() {
  return state.view === "drill" ? state.question.auction : auctionOf(state.calls, state.first);
}

function newDeal() {
  // The deal passes to the left, unless this one was only being typed in.
  if (cardCount() === HAND_SIZE) state.first = state.first + 1 & 3;
  Object.assign(state, { hand: [0, 0, 0, 0], calls: [], step: "cards" });
}

function addControls() {
  const choice = (parent, text, name, value, then = () => {}) => addButton(parent, text, () => {
    if (state[name] === value) return;
    state[name] = value;
    then();
  }, () => ({ pressed: state[name] === value }));
  for (const [number, { code }] of TABLES.entries()) {
    choice("tables", () => WORDS.tables[code].name, "table", number, dealQuestion);
  }
  for (const view of VIEWS) choice("views", () => WORDS[view], "view", view);
  for (const seat of FOUR) choice("first", () => WORDS.seats[seat], "first", seat);
  for (const step of STEPS) {
    control(byId(`to-${step}`), () => state.step = step, () => ({ pressed: state.step === step }));
  }
  for (const suit of FOUR) for (const rank of RANKS) addCard(suit, rank);
  for (const call of CALLS) {
    const make = () => state.view === "drill" ? answerQuestion(call) : state.calls.push(call);
    const look = () => ({ disabled: !auctionNow().legal.includes(call) });
    addButton("keys", () => callText(call), make, look);
  }
  [0, 1].forEach(addTotal);
  control(byId("undo"), () => state.calls.pop(), () => ({ disabled: !state.calls.length }));
  control(byId("new-deal"), newDeal, () => ({ disabled: !cardCount() && !state.calls.length }));
  control(byId("new-match"), () => [0, 1].forEach(side => setTotal(side, 0)));
  control(byId("language"), () => speak(otherLanguage()));
  control(byId("next"), dealQuestion);
  control(byId("restart"), () => state.records[state.table] = { hands: 0, cost: 0 });
  moveByArrows(byId("cards"), RANKS.length);
  moveByArrows(byId("keys"), CALLS.length / 2);
}

function moveByArrows(grid, columns) {
  const moves = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
  grid.addEventListener("keydown", event => {
    const move = moves[event.key], keys = [...grid.children];
    if (!move) return;
    event.preventDefault();
    let place = keys.indexOf(event.target) + move;
    while (keys[place]?.disabled) place += move;
    keys[place]?.focus();
  });
}

/** A key that has just gone away must not take the keyboard's place with it. */
function keepFocus(focused) {
  const usable = each => !each.disabled && each.offsetParent !== null;
  if (!looks.has(focused) || usable(focused)) return;
  const keys = ["#keys button, #next", "#cards button", "#new-deal"]
    .flatMap(selector => [...document.querySelectorAll(selector)]);
  keys.find(usable)?.focus({ preventScroll: true });
}

function show() {
  const { view } = state, auction = auctionNow(), focused = document.activeElement;
  const panel = view === "drill" ? (state.answer ? "answer" : "question") : state.step;
  byId("app").dataset.view = view;
  for (const [name, now] of [["views", view], ["panels", panel]]) {
    for (const part of document.querySelectorAll(`[data-${name}]`)) {
      part.hidden = !part.dataset[name].split(" ").includes(now);
    }
  }
  for (const [button, look] of looks) {
    const { pressed, disabled } = look();
    if (pressed !== undefined) button.setAttribute("aria-pressed", pressed);
    if (disabled !== undefined) button.disabled = disabled;
  }
  const [ours, theirs] = state.score.map(total => Number.isInteger(total) ? whole(total) : "?");
  byId("to-cards").textContent = fill(WORDS.cardsStep, { count: cardCount() });
  byId("to-score").textContent = fill(WORDS.scoreStep, { ours, theirs });
  byId("ask").textContent = auction.over ? WORDS.over : WORDS.ask[auction.seat];
  byId("options").hidden = true;
  byId("doubt").textContent = "";
  showNotes();
  if (view === "advice") showAdvice(auction);
  if (view === "drill") showDrill();
  if (view === "about") showAbout();
  keepFocus(focused);
  remember();
}

// The language, the table and the drill's averages outlast the page, where the browser allows it.

function remember() {
  try {
    const { language, table, records } = state;
    localStorage.setItem(STORE, JSON.stringify({ language, table, records }));
  } catch {}
}

function recall() {
  try {
    const { language, table, records } = JSON.parse(localStorage.getItem(STORE));
    if (Object.hasOwn(WORDS_BY_LANGUAGE, language)) state.language = language;
    if (TABLES[table] && records.length === TABLES.length) Object.assign(state, { table, records });
  } catch {}
}

async function start() {
  if (!window.DecompressionStream) return byId("unready").replaceChildren(WORDS.tooOld);
  await loadWeights();
  recall();
  dealQuestion();
  addControls();
  speak(state.language);
  show();
  byId("unready").hidden = true;
  byId("app").hidden = false;
}

start();
