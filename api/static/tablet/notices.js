// Renders the dialog that tells the dealer which tap the server refused and what can be done about it, or what an
// outage came to.

import { h } from "../floorcall/dom.js";
import { sentenceOf } from "../floorcall/http.js";
import { listOf } from "./latest.js";
import { offlineTaps } from "./offered_taps.js";
import { callFloorAbout, enqueue } from "./queue.js";
import { choiceButton, buttonGroup, dialog } from "../floorcall/dialogs.js";
import { save, saved } from "./store.js";
import { startTap } from "./tap_flow.js";
import { tapInWords } from "./taps.js";
import { t } from "../floorcall/i18n.js";

export function noticeDialog({ problem, tap, unapplied, finished, entries, lines, restored, swipedTooSoon }) {
  const dismiss = () => save({ notices: saved.notices.slice(1) });
  const news = (title, ...body) => dialog(title, body, { onClose: dismiss, closeLabel: t("Close") });
  const problemDialog = (title, ...body) => news(title, tap.body.commands && !entries && h("p.refused", null, tapInWords(tap)), h("p.consequence.bad", null, sentenceOf(problem)), body);
  if (lines) return news(t("Back online. This was recorded"), saved.state.screen.notes?.map((note) => h("p.consequence", null, note)), listOf(lines));
  if (swipedTooSoon) return news(t("Card"), h("p.consequence.bad", null, t("The card was not read. Finish or cancel what is open, and swipe it again.")));
  if (restored) {
    const advice = t("The table is shown as the backup had it. Check the latest hands and entries with the floor, and enter what is missing.");
    return news(t("The server was restored from a backup"), h("p.consequence.bad", null, advice));
  }
  if (entries) {
    const listed = h("pre", null, entries.map((entry) => JSON.stringify(entry)).join("\n"));
    return problemDialog(t("Not saved. Show this to the floor."), listed);
  }
  if (unapplied) {
    return problemDialog(
      t("Some entries could not be applied"),
      h("p", null, t("Kept in the history as unapplied: {count}.", { count: unapplied })),
      finished && h("p", null, t("Hand {number} is finished as a summary. Later hands go on.", { number: finished })),
    );
  }
  const canPlayOn = problem.status === 409 && problem.code !== "stale" && (tap.ofHand || problem.lifted_by) && saved.dealer;
  const button = ({ name, label, onTouch, look }) => choiceButton(name, label, () => (dismiss(), onTouch()), look);
  return problemDialog(t("Not recorded"), canPlayOn && buttonGroup(t("If the table has already played on"), waysToPlayOn(tap, problem).map(button)));
}

/** Return the ways to record a refused tap that stood at the table all the same. */
function waysToPlayOn(tap, problem) {
  const { commands, hand } = tap.body;
  const lifted = commands.map((command, index) => (index === problem.index ? { ...command, [problem.lifted_by]: true } : command));
  const isAMove = tap.ofHand && saved.state.screen.topics.includes("illegal_move") && problem.lifted_by;
  const callFloor = isAMove ? [{ name: "call_about", label: t("Call the floor to rule on it"), onTouch: () => callFloorAbout(tap, problem), look: { floor: true } }] : [];
  if (problem.lifted_by === "as_played") {
    const onTouch = () => enqueue(lifted, { label: tap.label, ofHand: tap.ofHand, shown: { hand } });
    return [{ name: "as_played", label: t("Record as played"), onTouch, look: { go: true } }, ...callFloor];
  }
  if (isAMove) {
    // A note would leave the record one move behind the table, and the next real move would be refused.
    const why = { kind: "reason", field: "reason", title: t("Why?"), choices: [{ label: t("The table has played on"), set: { reason: "The table has played on" } }] };
    const ruling = { label: t("Let it stand as played"), commands: lifted, asks: [why], consequence: problem.detail, floor: true };
    return [{ name: "let_stand", label: ruling.label, onTouch: () => startTap(ruling), look: { floor: true } }, ...callFloor];
  }
  // The audit recognizes a refused play by the first words of this note.
  const note = { type: "note", text: `Refused (${problem.code}), and played on: ${JSON.stringify(commands)}`.slice(0, 1000) };
  return [...strayCardWay(commands[problem.index], problem), { name: "as_note", label: t("Record it as a note"), onTouch: () => enqueue([note], {}) }];
}

/** Offer to record a card that was refused because none was due, as one that does not play. */
function strayCardWay({ type, seat, card }, problem) {
  const stray = offlineTaps("seat", seat).find(({ name }) => name === "stray_card");
  if (!stray || !["deal", "deal_board"].includes(type) || !["wrong_phase", "not_your_turn", "hand_not_live"].includes(problem.code)) return [];
  const asks = stray.asks.filter(({ kind }) => kind !== "card");
  return [{ name: "as_stray", label: stray.label, onTouch: () => startTap({ ...stray, asks }, { card }), look: { go: true } }];
}
