import { h } from "./dom.js";
import { show } from "./view.js";
import { t } from "./words.js";

/** Digits into `entry.typed`. `done` is the last key, or with `length` follows the last digit. */
export function keypad(entry, { done, length, most = 9, point = false, canFinish = Boolean(entry.typed) }) {
  const type = (key) => {
    if (entry.typed.length < (length ?? most)) entry.typed += key;
    show();
    if (entry.typed.length === length) done();
  };
  const key = (label, onclick = () => type(label), more = {}) =>
    h("button.key", { onclick, "data-key": label, disabled: entry.busy, ...more }, label);
  const erase = () => {
    entry.typed = entry.typed.slice(0, -1);
    show();
  };
  return h(
    ".keypad",
    null,
    [..."123456789"].map((digit) => key(digit)),
    key("⌫", erase, { "aria-label": t("Erase") }),
    key("0"),
    point && key("."),
    !length && key("OK", done, { class: { go: true, wide: point }, disabled: !canFinish }),
  );
}

/** A badge number and then a PIN. `check` resolves to what is wrong, or to nothing. */
export function badgeAndPin(check) {
  const entry = { typed: "", badge: null, error: null, busy: false };
  const again = (error = null) => Object.assign(entry, { typed: "", badge: null, error, busy: false });
  const finish = async (badge, pin) => {
    entry.busy = true;
    show();
    again(await check(badge, pin));
    show();
  };
  const badgeDone = () => {
    Object.assign(entry, { badge: entry.typed, typed: "", error: null });
    show();
  };
  const field = (label, value, active, onclick) =>
    h("button.field", { class: { active }, onclick }, h("small", null, label), h("b", null, value || "\u00a0"));
  return () =>
    h(
      ".entry",
      null,
      h(
        ".fields",
        null,
        field(t("Badge number"), entry.badge ?? entry.typed, !entry.badge, () => (again(), show())),
        field(t("PIN"), entry.badge && "•".repeat(entry.typed.length), Boolean(entry.badge)),
        h("p.error", { role: "alert" }, entry.error),
        entry.busy && h("p", null, t("Checking…")),
      ),
      entry.badge
        ? keypad(entry, { length: 4, done: () => finish(entry.badge, entry.typed) })
        : keypad(entry, { most: 20, done: badgeDone }),
    );
}
