// Renders the alerts about excluded players above everything else on the console, and takes the floor's answer.

import { buttonGroup, choiceButton, closeDialog, dialog, openDialog } from "../floorcall/dialogs.js";
import { h } from "../floorcall/dom.js";
import { t } from "../floorcall/i18n.js";
import { playAlarm } from "../floorcall/sound.js";
import { write } from "./api.js";

let latestRung = 0;

export function ringForNewAlerts(alerts = []) {
  const latest = alerts.at(-1)?.id ?? 0;
  if (latest > latestRung) playAlarm();
  latestRung = Math.max(latest, latestRung);
}

/** Return each person's latest alert. Answering it answers their earlier ones. */
export const latestOfEach = (alerts = []) => [...new Map(alerts.map((alert) => [alert.subject, alert])).values()];

const placeOf = ({ table_name, seat }) => (table_name ? `${table_name} · ${t("Seat {seat}", { seat })}` : t("At the podium"));
const titleOf = ({ certain, name }) => (certain ? t("Excluded: {name}", { name }) : t("May be excluded: {name}", { name }));

export function exclusionAlerts(alerts, reload) {
  const tile = (alert) => h("button.alert", { id: `alert-${alert.id}`, onclick: () => openAlert(alert, reload) }, h("b", null, titleOf(alert)), h("small", null, `${alert.label} · ${placeOf(alert)}`));
  return h(".alerts", null, latestOfEach(alerts).sort((a, b) => b.id - a.id).map(tile));
}

function openAlert(alert, reload) {
  let note = "";
  const send = (answer) => async () => {
    if (await write(`exclusion-alerts/${alert.id}/answer`, { answer, note }, { onRefusal: reload })) closeDialog();
    reload();
  };
  const match = ({ id, name, number, born }) => h("p", null, h("a", { href: `/players/${id}` }, name), ["", number, born && `${t("Date of birth")} ${born}`].filter((part) => part !== null).join(" · "));
  openDialog(() =>
    dialog(titleOf(alert), [
      h("p.consequence.bad", null, [alert.label, placeOf(alert), alert.by].filter(Boolean).join(" · ")),
      h("h3", null, alert.certain ? t("On the exclusion list") : t("Check their ID against the exclusion list")),
      alert.matches.map(match),
      h(".text-entry", null, h("input", { id: `note-${alert.id}`, maxlength: 1000, placeholder: t("Note"), "aria-label": t("Note"), oninput: ({ target }) => (note = target.value) })),
      buttonGroup(null, [
        choiceButton("dealt_with", alert.certain ? t("Dealt with") : t("Keep them out"), send("dealt_with")),
        !alert.certain && choiceButton("somebody_else", t("It is somebody else"), send("somebody_else")),
      ]),
    ]),
  );
}
