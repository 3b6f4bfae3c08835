// Offers the floor the two ways to referee a hand that nobody logged.

import { buttonGroup, choiceButton } from "../floorcall/dialogs.js";
import { GAMES } from "../floorcall/games.js";
import { apiRequest, csrfHeaders, newIdempotencyKey, sentenceOf } from "../floorcall/http.js";
import { t } from "../floorcall/i18n.js";
import { openPickUp } from "../floorcall/pick_up.js";
import { openShowdown } from "../floorcall/showdown.js";
import { get } from "./api.js";

/** Render the buttons for one of the console's tables. */
export function refereeButtons({ id, chip, cards_in_a_hand }) {
  const button = (name, label, open) => choiceButton(name, label, () => withTable(id, chip, open));
  return cards_in_a_hand > 0 && buttonGroup(null, [button("read_showdown", t("Read this showdown"), openShowdown), button("pick_up", t("Log from here"), openPickUp)]);
}

async function withTable(id, chip, open) {
  let [view, games] = await Promise.all([get(`tables/${id}`), get("games")]);
  if (!view || !games) return;
  const post = (path, body, key) => apiRequest("POST", path, { headers: csrfHeaders(), body, key });
  let key = newIdempotencyKey(); // it changes only with an answer, so that a second try cannot record twice
  const send = async (commands, hand) => {
    const answer = await post(`tables/${id}/commands`, { commands, hand }, key);
    if (!answer) return t("No answer from the server. Try again.");
    [key, view] = [newIdempotencyKey(), answer.body.table ?? view];
    if (answer.status !== 200) return sentenceOf(answer.body);
    // A call follows its hand by itself, but a hand's page would go on showing the one before.
    if (location.hash.startsWith("#hand/")) location.hash = `hand/${answer.body.hand.id}`;
    return null;
  };
  const { deck } = games.results.find(({ name }) => name === view.game);
  open({ game: GAMES[view.game], deck, chip, view: () => view, read: (body) => post("showdowns", body), send });
}
