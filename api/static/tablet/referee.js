// Offers the dealer the two ways to referee a hand that nobody logged. Both need the server.

import { h } from "../floorcall/dom.js";
import { sentenceOf } from "../floorcall/http.js";
import { t } from "../floorcall/i18n.js";
import { openPickUp } from "../floorcall/pick_up.js";
import { openShowdown } from "../floorcall/showdown.js";
import { request } from "./api.js";
import { sendNow } from "./queue.js";
import { gameContext, saved, ui } from "./store.js";
import { newTap } from "./taps.js";

export function refereeButtons() {
  const { cards_in_a_hand, reconstructs } = saved.state.table;
  if (!cards_in_a_hand || reconstructs || ui.offline) return [];
  const button = (name, label, open) => h("button", { onclick: () => open(table()), disabled: saved.queue.length > 0, "data-tap": name }, label);
  return [button("read_showdown", t("Read this showdown"), openShowdown), button("pick_up", t("Log from here"), openPickUp)];
}

const table = () => ({ ...gameContext(), view: () => saved.state.table, read: (body) => request("POST", "/showdowns", body), send });

async function send(commands, hand, onSilence) {
  const opened = ui.dialog;
  const answer = await sendNow(newTap(commands, { ofHand: true, shown: { hand } }), () => ui.dialog === opened, onSilence);
  return answer?.status === 200 ? null : sentenceOf(answer?.body ?? { detail: t("No answer from the server. Try again.") });
}
