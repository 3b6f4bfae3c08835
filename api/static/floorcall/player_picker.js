// Offers the matching players under a page's text field, and takes a swiped card.
//
// On a field:
//   data-picks="player"    A chosen player's id is sent in this field of the body, in place of the text.
//   data-must-pick         Text alone is not accepted.
//   data-not               The id of a player who is not offered.
//   data-swipe             A card that is swiped anywhere on the page goes here. If the field picks no player, its
//                          form is submitted.
//   data-takes-a-swipe     A card that is swiped while this field's form has the focus goes here, and submits nothing.

import { h } from "./dom.js";
import { apiRequest } from "./http.js";
import { t } from "./i18n.js";
import { isCardNumber, listenForSwipes } from "./swipe.js";
import { clearToast, showToast } from "./toasts.js";

const TYPING_PAUSE_MS = 120;

const chosenPlayers = new WeakMap();
const list = h("ul.matches", { id: "matches", role: "listbox", hidden: true });
let [offered, highlighted, timer] = [[], -1, null];

const labelOf = ({ name, number }) => (number ? `${name} · ${number}` : name);
const picks = (element) => Boolean(element.dataset?.picks);

/** Return the player whom a field shows, unless somebody has typed over the choice. */
export function chosenIn(field) {
  const player = chosenPlayers.get(field);
  return player && field.value === labelOf(player) ? player : null;
}

async function matchesFor(field) {
  const answer = await apiRequest("GET", `players/matches?typed=${encodeURIComponent(field.value)}`, {});
  return answer?.status === 200 ? answer.body.results.filter(({ id }) => id !== Number(field.dataset.not)) : null;
}

function choose(field, player) {
  chosenPlayers.set(field, player);
  field.value = labelOf(player);
  field.setCustomValidity("");
  field.select(); // the next swipe replaces it
  clearToast();
  show(field, []);
}

function show(field, players, active = -1) {
  clearTimeout(timer);
  [offered, highlighted, list.hidden] = [players, active, !players.length];
  const option = (player, index) =>
    h(
      "li",
      // The field must keep the focus, or the list would close before the click.
      { role: "option", "aria-selected": String(index === active), onmousedown: (event) => event.preventDefault(), onclick: () => choose(field, player) },
      player.name,
      h("small", null, [player.number, player.born].filter(Boolean).join(" · ")),
    );
  list.replaceChildren(...players.map(option));
  const { left, width } = field.getBoundingClientRect();
  // The list opens below the whole form, so that it cannot take a touch that was meant for one of its buttons.
  const { bottom } = (field.closest(".join") ?? field.form).getBoundingClientRect();
  Object.assign(list.style, { left: `${left + scrollX}px`, top: `${bottom + scrollY}px`, width: `${width}px` });
}

/** Choose the holder of the card in the field, or say that there is none. */
async function lookUpCard(field) {
  const card = field.value;
  const holders = (await matchesFor(field))?.filter((player) => player.has_the_card);
  if (field.value !== card) return;
  if (holders?.length === 1) return choose(field, holders[0]);
  show(field, holders ?? []);
  field.select();
  if (!holders?.length) showToast(holders ? t("No player has the card {card}.", { card }) : t("No answer from the server. Try again."), true);
}

addEventListener("input", ({ target: field }) => {
  if (!picks(field)) return;
  if ("mustPick" in field.dataset) field.setCustomValidity(t("Choose a player from the list."));
  clearTimeout(timer);
  const typed = field.value;
  timer = setTimeout(async () => {
    const players = typed.trim() ? await matchesFor(field) : [];
    if (field.value === typed && document.activeElement === field) show(field, players ?? []);
  }, TYPING_PAUSE_MS);
});

addEventListener("keydown", (event) => {
  const { target: field, key } = event;
  if (!picks(field)) return;
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  if (key === "Escape") return show(field, []);
  if (step) show(field, offered, Math.min(Math.max(highlighted + step, -1), offered.length - 1));
  else if (key === "Enter" && offered[highlighted]) choose(field, offered[highlighted]);
  else if (key === "Enter" && isCardNumber(field.value) && !chosenIn(field)) lookUpCard(field);
  else return;
  event.preventDefault();
});

addEventListener("focusout", ({ target }) => picks(target) && show(target, []));
addEventListener("submit", () => picks(document.activeElement) && show(document.activeElement, []));

listenForSwipes((card) => {
  const own = document.activeElement.form?.querySelector("[data-picks], [data-takes-a-swipe]");
  const field = own ?? document.querySelector("details[open] [data-picks]") ?? document.querySelector("[data-swipe]");
  if (!field) return;
  field.value = "takesASwipe" in field.dataset ? card.replace(/^\W|\W$/g, "") : card;
  field.focus();
  if (picks(field)) lookUpCard(field);
  else if ("swipe" in field.dataset) field.form.requestSubmit();
});

document.body.append(list);
