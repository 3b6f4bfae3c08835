// Starts the floor's console, loads its data as the room changes, and chooses the page from the URL's fragment.

import { h, morph } from "../floorcall/dom.js";
import { guardAgainstDoubleTouches } from "../floorcall/double_touch.js";
import { GAMES } from "../floorcall/games.js";
import { sleep } from "../floorcall/http.js";
import { playAlarm, canPlaySound } from "../floorcall/sound.js";
import { ui, setRenderer, update } from "../floorcall/ui.js";
import { t } from "../floorcall/i18n.js";
import { get, me } from "./api.js";
import { callPage } from "./call.js";
import { handPage } from "./hand.js";
import { overview, reasonLabel } from "./overview.js";

const BETWEEN_LOADS_MS = 250;
const DELAY_PER_TABLE_MS = 25; // a large room changes a hundred times a second
const POLL_MS = 10_000;

const announcedCalls = new Set();
let [room, page, games, missingHash, loading, needsLoad] = [null, null, null, null, false, false];
let [nonCommandCount, fullLoadTimer, needsFullLoad] = [null, null, false];

const tableOf = (shown) => (shown?.call ?? shown?.hand)?.table;
const tableById = (table) => room.tables.find(({ id }) => id === table);

async function loadPage(hash) {
  const [kind, id] = hash.slice(1).split("/");
  if (!["call", "hand"].includes(kind)) return null;
  const call = kind === "call" ? await get(`calls/${id}`) : null;
  const handId = kind === "call" ? call?.hand : id;
  if (!handId) return call && { hash, call };
  const lists = [`hands/${handId}/steps`, `rulings?hand=${handId}`, `hands/${handId}/adjustments`, `hands/${handId}/players`];
  const [hand, ...found] = await Promise.all([`hands/${handId}`, ...lists].map(get));
  games ??= (await get("games"))?.results;
  if (!hand || hand.reconstructs || !games || found.includes(null)) return null;
  const [steps, rulings, adjustments, players] = found.map(({ results }) => results);
  const before = call && (await get(`hands?table=${hand.table}&number=${hand.number - 1}`));
  const { chip } = tableById(hand.table);
  const table = { game: GAMES[hand.game], deck: games.find(({ name }) => name === hand.game).deck, chip };
  return { hash, call, hand, steps, rulings, adjustments, players, table, earlier: before?.results[0]?.id };
}

/**
 * Load the whole room, or only what waits for the floor. An open call or hand is reloaded only if its table has
 * changed.
 */
async function load({ whole = true } = {}) {
  [needsLoad, needsFullLoad] = [true, needsFullLoad || whole];
  if (loading) return;
  loading = true;
  while (needsLoad) {
    const isFullLoad = needsFullLoad || !room;
    [needsLoad, needsFullLoad] = [false, false];
    const watched = tableOf(page);
    const latest = await get(isFullLoad ? "console" : `console/waiting?table=${watched ?? ""}`);
    if (latest) {
      room = { ...room, ...latest };
      if (latest.entry && tableById(watched)) tableById(watched).entry = latest.entry;
      ui.clockSkew = Date.parse(room.now) - Date.now();
      alertOnNewCalls(room.calls);
      update();
      const entry = (shown) => tableById(tableOf(shown))?.entry;
      if (page?.hash !== location.hash || page.entry !== entry(page)) {
        const fresh = await loadPage(location.hash);
        missingHash = !fresh && !ui.offline && location.hash;
        // The ruling is recorded, even if the answer that said so was lost.
        if (fresh?.call?.ruling && page?.hash === fresh.hash && !page.call.ruling) Object.assign(ui, { dialog: null, error: null });
        page = fresh ? { ...fresh, entry: entry(fresh) } : page;
      }
    }
    update();
    await sleep(BETWEEN_LOADS_MS);
  }
  loading = false;
}

/** Play the alarm once for each new call, and for a manager once more when the call is escalated. */
function alertOnNewCalls(calls) {
  const mine = calls.filter((call) => call.status === "open" && (me.manager || !call.appeal_of));
  const newCalls = mine.map((call) => `${call.id} ${me.manager && call.escalated_at}`).filter((key) => !announcedCalls.has(key));
  newCalls.forEach((key) => announcedCalls.add(key));
  if (newCalls.length) playAlarm();
}

function body() {
  if (!room) return null;
  if (location.hash.length < 2) return overview(room);
  if (page?.hash !== location.hash) return h("p.quiet", null, missingHash === location.hash && `${t("Nothing was found.")} `, h("a", { href: "#" }, t("Back")));
  const others = room.calls.filter((call) => call.status === "open" && call.id !== page.call?.id);
  const waiting = others.length > 0 && h("a.note.waiting", { href: "#" }, others.map((call) => `${call.table_name}: ${reasonLabel(call)}`).join(" · "));
  return [waiting, page.call ? callPage(page, room) : handPage(page, room)];
}

function render() {
  const open = room?.calls.filter(({ status }) => status === "open").length;
  document.title = open ? `(${open}) floorcall` : "floorcall";
  const overlay = ui.dialog?.();
  const fresh = h(
    "div",
    { id: "console" },
    h(".content", { inert: Boolean(overlay) }, body()),
    h("div", null, overlay),
    h(
      ".notes",
      null,
      ui.offline && h("p.note.bad", { role: "alert" }, t("No connection. New calls are not arriving.")),
      ui.error && h("button.note.bad", { role: "alert", onclick: () => update({ error: null }) }, ui.error),
      !canPlaySound() && h("p.note", null, t("Touch anywhere to turn the sound on.")),
    ),
  );
  morph(document.getElementById("console"), fresh);
}

/**
 * Handle a stream event. Calls and rulings, the entries that are not commands, are loaded at once. Ordinary play is
 * batched into a later full load.
 */
function onTableChanged({ data }) {
  const { seq, entry } = JSON.parse(data);
  if (entry - seq !== nonCommandCount || location.hash.length > 1 || !room) load({ whole: false });
  fullLoadTimer ??= setTimeout(() => ((fullLoadTimer = null), load()), DELAY_PER_TABLE_MS * (room?.tables.length ?? 0));
  nonCommandCount = entry - seq;
}

function listen() {
  const stream = new EventSource("/api/v1/stream");
  stream.addEventListener("changed", onTableChanged);
  stream.onerror = () => {
    stream.close();
    load();
    setTimeout(listen, 2000);
  };
}

setRenderer(render);
guardAgainstDoubleTouches();
addEventListener("hashchange", () => {
  update({ dialog: null, step: null, allSteps: false, allOptions: false, answers: null });
  scrollTo(0, 0);
  load();
});
document.addEventListener("visibilitychange", load);
setInterval(update, 1000);
setInterval(() => fullLoadTimer ?? load(), POLL_MS);
listen();
load();
