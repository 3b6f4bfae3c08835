// Renders the console's page for one hand: its money, its adjustments and its rulings.

import { h } from "../floorcall/dom.js";
import { choiceButton, buttonGroup } from "../floorcall/dialogs.js";
import { clockTime, money, t } from "../floorcall/i18n.js";
import { adjustButton, adjustmentCards, signedMoney } from "./adjustments.js";
import { write } from "./api.js";
import { heading } from "./heading.js";
import { accountLabel } from "./players.js";
import { refereeButtons } from "./referee.js";
import { replay } from "./replay.js";
import { gameOf } from "./room_map.js";
import { rulingCard } from "./ruling.js";

export function handPage(page, room) {
  const { hand, rulings, players } = page;
  const isHeld = (hand.held ?? 0) + (hand.adjusted?.held ?? 0) > 0;
  const table = room.tables.find(({ id }) => id === hand.table);
  const isLatest = table.hand?.id === hand.id;
  const fromVideo = async () => {
    const video = await write(`hands/${hand.id}/reconstructions`);
    if (video) location.assign(video.link);
  };
  const aboutTheTable = [gameOf(table), table.stakes, table.dealer?.name ?? t("No dealer"), table.state].join(" · ");
  return [
    heading(`${table.name} · ${t("Hand {number}", hand)}`, [clockTime(hand.started_at, "medium"), ...hand.dealers]),
    h(
      ".columns",
      null,
      replay(page, room),
      h(
        "section.rulings.rest",
        null,
        hand.net && ledger(hand, players),
        hand.net && hand.picked_up?.unseen > 0 && h("p.quiet", null, t("These amounts leave out {amount} that was bet before the log began.", { amount: money(hand.picked_up.unseen) })),
        buttonGroup(null, [
          choiceButton("rule", isHeld ? t("Release the pot") : t("Rule on this hand"), () => (location.hash = `rule/${hand.id}`), { go: isHeld }),
          adjustButton(page, room),
          hand.summary && page.table.deck.length > 0 && choiceButton("video", t("Enter it from video"), fromVideo, { "wide-only": true }),
        ]),
        isLatest && refereeButtons(table),
        adjustmentCards(page),
        rulings.length > 0 && [h("h2", null, t("Rulings")), rulings.map((item) => rulingCard(item))],
        h("a.tile", { href: `/hands/${hand.id}` }, t("Report")),
        isLatest && h("a.tile", { href: `/seating/${table.id}` }, t("Seats"), h("small", null, aboutTheTable)),
      ),
    ),
  ];
}

function ledger({ net, house, promo, held, adjusted }, players) {
  const row = ([name, cents]) =>
    h("tr", null, h("th", null, accountLabel(name, players)), h("td", null, signedMoney(cents)), adjusted && [h("td", null, signedMoney(adjusted[name] ?? 0)), h("td", null, h("b", null, signedMoney(cents + (adjusted[name] ?? 0))))]);
  const head = h("tr", null, h("th"), h("th", null, t("As played")), adjusted && [h("th", null, t("Adjusted")), h("th", null, t("Now"))]);
  return h("table.ledger", null, head, Object.entries({ ...net, house, ...(promo && { promo }), ...(held && { held }) }).map(row));
}
