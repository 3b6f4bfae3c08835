// Asks the questions that a tap or a ruling needs answered: a card, an amount, a reason, and so on.
//
// Each question type takes the question and a `resolve` callback for the fields that it fills in, and returns a render
// function. A question also carries its table's `game`, `deck`, `seen` and `chip`, and may have a `nameOf` for seats.

import { cardGrid, cardName, toggled } from "./cards.js";
import { h } from "./dom.js";
import { keypad } from "./keypad.js";
import { choiceButton, buttonGroup, openDialog, dialog } from "./dialogs.js";
import { update } from "./ui.js";
import { currency, money, t } from "./i18n.js";

const MAX_AMOUNT_BUTTONS = 16;
const LARGE_CENTS = 500_000;
let textInputCount = 0;

function cardQuestion({ field, game, deck, seen, without }, resolve) {
  return () => [
    cardGrid((code) => resolve({ [field]: code }), { game, deck, seen }),
    without && buttonGroup(null, [choiceButton("without", without, () => resolve({ [field]: null }))]),
  ];
}

/** Ask for several cards, and keep the order in which they are touched. */
function cardsQuestion({ field, game, deck, min = 1, max }, resolve) {
  let picked = [];
  const finish = () => resolve({ [field]: picked });
  const pick = (code) => ((picked = toggled(picked, code)).length === max ? finish() : update());
  return () => [cardGrid(pick, { game, deck, picked }), doneButton(finish, picked.length < min)];
}

function pointsQuestion({ field }, resolve) {
  let total = 0;
  const step = (name, sign, change) => h("button.key", { onclick: () => ((total += change), update()), "data-tap": name, "data-repeats": true }, sign);
  return () => [
    h(".points", null, step("fewer", "−", -1), h("b", null, `${total > 0 ? "+" : ""}${total}`), step("more", "+", 1)),
    doneButton(() => resolve({ [field]: total }), !total),
  ];
}

function amountQuestion({ field, without, min = without ? 0 : 1, max = Infinity, chip, step = chip }, resolve) {
  const count = (max - min) / step + 1;
  if (count <= MAX_AMOUNT_BUTTONS) {
    const amounts = Array.from({ length: count }, (_, index) => min + index * step);
    const pick = (cents) => choiceButton(`amount-${cents}`, money(cents), () => resolve({ [field]: cents }));
    return () => buttonGroup(null, amounts.map(pick));
  }
  const entry = { typed: "" };
  let isChecking = false;
  const check = (checking) => () => ((isChecking = checking), update());
  return () => {
    const cents = Math.round(Number(entry.typed) * 100);
    const finish = () => resolve({ [field]: cents });
    if (isChecking) {
      const answers = [choiceButton("large_amount", t("Yes, {amount}", { amount: money(cents) }), finish, { go: true }), choiceButton("retype", t("No, change it"), check(false))];
      return [h("p.consequence.bad", null, t("{amount} is a lot. Is it right?", { amount: money(cents) })), buttonGroup(null, answers)];
    }
    const problem = entry.typed && whyNotAnAmount(entry.typed, cents, min, step);
    const minimumHint = min > step && t("At least {amount}", { amount: money(min) });
    return h(
      ".entry",
      null,
      h(
        ".fields",
        null,
        h(".field.active", null, h("small", null, minimumHint || t("Amount")), h("b", null, currency() + entry.typed)),
        without && choiceButton("without", without, () => resolve({ [field]: null })),
        h("p.error", { role: "alert" }, problem),
      ),
      keypad(entry, { point: step % 100 !== 0, canFinish: entry.typed && !problem, done: cents < LARGE_CENTS ? finish : check(true) }),
    );
  };
}

/** Say why OK is off. A bet that is merely too small goes to the server, which can record it as played. */
function whyNotAnAmount(typed, cents, min, step) {
  if (!/^(\d+\.?|\d*\.\d\d?)$/.test(typed)) return t("That is not an amount.");
  if (min > 0 && !cents) return t("It must be more than {amount}.", { amount: money(0) });
  return cents % step ? t("It must be a multiple of {amount}.", { amount: money(step) }) : null;
}

function choiceQuestion(question, resolve) {
  return () => buttonGroup(null, question.choices.map(({ label, set }, index) => choiceButton(`choice-${index}`, label, () => resolve(set))));
}

/** Ask for text. `suggest` resolves what has been typed to choices, and `set` has fields that go with typed text. */
function textQuestion({ field, without, longest = 1000, hint, suggest, set }, resolve) {
  let [typed, choices] = ["", []];
  const id = `text-${++textInputCount}`; // a new id keeps another question's text out of this input
  const finish = () => resolve({ ...set, [field]: typed });
  const oninput = async (event) => {
    const asked = (typed = event.target.value.trim());
    update();
    const found = suggest && (asked ? await suggest(asked) : []);
    if (found && asked === typed) (choices = found), update();
  };
  const onkeydown = ({ key }) => (key === "Enter" && typed ? finish() : true);
  return () => [
    h(
      ".text-entry",
      null,
      h("input", { id, oninput, onkeydown, maxlength: longest, placeholder: hint, "aria-label": hint ?? t("Text"), autocomplete: "off", "data-swipe": Boolean(suggest) }),
      h("button.go", { onclick: finish, disabled: !typed, "data-tap": "typed" }, "OK"),
      without && choiceButton("without", without, () => resolve({ [field]: null })),
    ),
    suggest && h(".suggestions", null, buttonGroup(null, choices.map((choice) => choiceButton(`match-${choice.label}`, choice.label, () => resolve(choice.set))))),
  ];
}

function reasonQuestion(question, resolve) {
  const [usual, other] = [choiceQuestion(question, resolve), textQuestion({ ...question, hint: t("Another reason") }, resolve)];
  return () => [usual(), other()];
}

const seatName = ({ nameOf }, seat) => nameOf?.(seat) ?? t("Seat {seat}", { seat });

function seatsQuestion(question, resolve) {
  const chosen = new Set();
  const toggle = (seat) => () => (chosen.delete(seat) || chosen.add(seat), update());
  const button = (seat) => choiceButton(`seat-${seat}`, seatName(question, seat), toggle(seat), { chosen: chosen.has(seat) });
  return () => [buttonGroup(null, question.seats.map(button)), doneButton(() => resolve({ [question.field]: [...chosen] }), chosen.size < (question.least ?? 0))];
}

/** Ask who won, in one touch. After Split, several seats can be chosen. */
function winnersQuestion(question, resolve) {
  const { seats, without } = question;
  let split = null;
  const onSplit = ({ seats: [winner, ...others] }) => resolve({ winner, split: others });
  const startSplit = () => ((split = seatsQuestion({ ...question, field: "seats", least: 2 }, onSplit)), update());
  const button = (seat) => choiceButton(`winner-${seat}`, seatName(question, seat), () => resolve({ winner: seat }));
  return () => split?.() ?? [buttonGroup(null, seats.map(button)), buttonGroup(null, [choiceButton("split", t("Split"), startSplit), choiceButton("without", without, () => resolve({}))])];
}

/** Make a question type that asks `innerQuestion` for each seat that the user picks. */
const perSeatQuestion = (innerQuestion, format) => (question, resolve) => {
  const values = {};
  let activeQuestion = null;
  const edit = (seat) => () => {
    activeQuestion = innerQuestion({ ...question, field: seat, seen: [] }, (value) => (Object.assign(values, value), (activeQuestion = null), update()));
    update();
  };
  const button = (seat) => {
    const label = [seatName(question, seat), seat in values && h("b", null, ` ${format(values[seat])}`)];
    return choiceButton(`seat-${seat}`, label, edit(seat), { chosen: seat in values });
  };
  const finish = () => resolve({ [question.field]: values });
  return () => activeQuestion?.() ?? [buttonGroup(null, question.seats.map(button)), doneButton(finish, !Object.keys(values).length)];
};

function doneButton(onclick, disabled = false) {
  return h("button.go.confirm", { onclick, disabled, "data-tap": "done" }, t("Done"));
}

const QUESTION_TYPES = {
  card: cardQuestion,
  cards: cardsQuestion,
  amount: amountQuestion,
  points: pointsQuestion,
  choice: choiceQuestion,
  text: textQuestion,
  reason: reasonQuestion,
  seats: seatsQuestion,
  winners: winnersQuestion,
  seat_cards: perSeatQuestion(cardQuestion, cardName),
  seat_amounts: perSeatQuestion(amountQuestion, money),
};

/** Return the render function of one question, with its title. */
export function renderQuestion(asked, resolve) {
  const body = QUESTION_TYPES[asked.kind](asked, resolve);
  return () => [h("h3", null, asked.title), body()];
}

export const titleOf = ({ seat, label }) => (seat ? `${t("Seat {seat}", { seat })} · ${label}` : label);

/**
 * Ask the questions one after another, then call `finish` with all the answers. `table()` is read anew for each
 * question.
 */
export function askQuestions({ title, lead, table = () => ({}) }, [next, ...remaining], finish, answers = {}) {
  if (!next) return finish(answers);
  const onAnswer = (resolve) => askQuestions({ title, lead, table }, remaining, finish, { ...answers, ...resolve });
  const body = renderQuestion({ ...table(), ...next }, onAnswer);
  return openDialog(() => dialog(title, [lead?.(), body()]));
}
