// The questions that a tap can ask. Each gets `answer`, to call with the fields that it settled,
// and returns a function that draws it. An ask comes with the table's `game`, `deck`, `seen` and `chip`.

import { cardGrid, cardName, toggled } from "./cards.js";
import { h } from "./dom.js";
import { keypad } from "./keypad.js";
import { choice, group, open, sheet } from "./sheets.js";
import { show } from "./view.js";
import { currency, money, t } from "./words.js";

const FEW_AMOUNTS = 16;
let texts = 0;

function card({ field, game, deck, seen }, answer) {
  return () => cardGrid((code) => answer({ [field]: code }), { game, deck, seen });
}

/** Several, in the order that they are touched. */
function cards({ field, game, deck, min = 1, max }, answer) {
  let picked = [];
  const finish = () => answer({ [field]: picked });
  const pick = (code) => ((picked = toggled(picked, code)).length === max ? finish() : show());
  return () => [cardGrid(pick, { game, deck, picked }), done(finish, picked.length < min)];
}

function points({ field }, answer) {
  let by = 0;
  const step = (name, sign, change) => h("button.key", { onclick: () => ((by += change), show()), "data-tap": name }, sign);
  return () => [
    h(".points", null, step("fewer", "−", -1), h("b", null, `${by > 0 ? "+" : ""}${by}`), step("more", "+", 1)),
    done(() => answer({ [field]: by }), !by),
  ];
}

function amount({ field, min = 0, max = Infinity, chip, step = chip, without }, answer) {
  const count = (max - min) / step + 1;
  if (count <= FEW_AMOUNTS) {
    const amounts = Array.from({ length: count }, (_, at) => min + at * step);
    const pick = (cents) => choice(`amount-${cents}`, money(cents), () => answer({ [field]: cents }));
    return () => group(null, amounts.map(pick));
  }
  const entry = { typed: "" };
  return () => {
    const cents = Math.round(Number(entry.typed) * 100);
    const canFinish = entry.typed !== "" && cents >= 0 && cents % step === 0;
    const span = min > step && t("At least {amount}", { amount: money(min) });
    return h(
      ".entry",
      null,
      h(
        ".fields",
        null,
        h(".field.active", null, h("small", null, span || t("Amount")), h("b", null, currency() + entry.typed)),
        without && choice("without", without, () => answer({ [field]: null })),
      ),
      keypad(entry, { point: step % 100 !== 0, canFinish, done: () => answer({ [field]: cents }) }),
    );
  };
}

function choices(ask, answer) {
  return () => group(null, ask.choices.map(({ label, set }, at) => choice(`choice-${at}`, label, () => answer(set))));
}

function text({ field, without, longest = 1000, hint }, answer) {
  let typed = "";
  const id = `text-${++texts}`; // so that no other question's typing is left in it
  const oninput = (event) => {
    typed = event.target.value.trim();
    show();
  };
  return () =>
    h(
      ".typing",
      null,
      h("input", { id, oninput, maxlength: longest, placeholder: hint, "aria-label": hint ?? t("Text"), autocomplete: "off" }),
      h("button.go", { onclick: () => answer({ [field]: typed }), disabled: !typed, "data-tap": "typed" }, "OK"),
      without && choice("without", without, () => answer({ [field]: null })),
    );
}

function reason(ask, answer) {
  const [usual, other] = [choices(ask, answer), text({ ...ask, hint: t("Another reason") }, answer)];
  return () => [usual(), other()];
}

function seats(ask, answer) {
  const chosen = new Set();
  const toggle = (seat) => () => (chosen.delete(seat) || chosen.add(seat), show());
  const button = (seat) => choice(`seat-${seat}`, t("Seat {seat}", { seat }), toggle(seat), { chosen: chosen.has(seat) });
  return () => [group(null, ask.seats.map(button)), done(() => answer({ [ask.field]: [...chosen] }))];
}

/** A card or an amount for each of some seats. */
const bySeat = (inner, written) => (ask, answer) => {
  const values = {};
  let asking = null;
  const edit = (seat) => () => {
    asking = inner({ ...ask, field: seat, seen: [] }, (value) => (Object.assign(values, value), (asking = null), show()));
    show();
  };
  const button = (seat) => {
    const label = [t("Seat {seat}", { seat }), seat in values && h("b", null, ` ${written(values[seat])}`)];
    return choice(`seat-${seat}`, label, edit(seat), { chosen: seat in values });
  };
  const finish = () => answer({ [ask.field]: values });
  return () => asking?.() ?? [group(null, ask.seats.map(button)), done(finish, !Object.keys(values).length)];
};

function done(onclick, disabled = false) {
  return h("button.go.confirm", { onclick, disabled, "data-tap": "done" }, t("Done"));
}

const ASKS = {
  card,
  cards,
  amount,
  points,
  choice: choices,
  text,
  reason,
  seats,
  seat_cards: bySeat(card, cardName),
  seat_amounts: bySeat(amount, money),
};

export const titleOf = ({ seat, label }) => (seat ? `${t("Seat {seat}", { seat })} · ${label}` : label);

/** Ask each in turn, then give `finish` all the answers. `table()` is read as each is asked. */
export function asking({ title, lead, table = () => ({}) }, [next, ...later], finish, answers = {}) {
  if (!next) return finish(answers);
  const onward = (answer) => asking({ title, lead, table }, later, finish, { ...answers, ...answer });
  const body = ASKS[next.kind]({ ...table(), ...next }, onward);
  return open(() => sheet(title, [lead?.(), h("h3", null, next.title), body()]));
}
