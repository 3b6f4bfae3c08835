import { h, morph } from "../floorcall/dom.js";
import { GAMES } from "../floorcall/games.js";
import { pause } from "../floorcall/server.js";
import { alarm, canSound } from "../floorcall/sound.js";
import { now, onChange, show } from "../floorcall/view.js";
import { t } from "../floorcall/words.js";
import { get, me } from "./api.js";
import { desk } from "./desk.js";
import { handPage } from "./hand.js";
import { overview, reasonOf } from "./overview.js";

const BETWEEN_LOADS_MS = 250;
const PLAY_MS_A_TABLE = 25; // a large room changes a hundred times a second
const AT_LEAST_EVERY_MS = 10_000;

const heard = new Set();
let [room, page, games, missing, loading, wanted] = [null, null, null, null, false, false];
let [besidesPlay, later, wantedWhole] = [null, null, false];

const tableOf = (shown) => (shown?.call ?? shown?.hand)?.table;
const glance = (table) => room.tables.find(({ id }) => id === table);

async function loadPage(hash) {
  const [kind, id] = hash.slice(1).split("/");
  if (!["call", "hand"].includes(kind)) return null;
  const call = kind === "call" ? await get(`calls/${id}`) : null;
  const handId = kind === "call" ? call?.hand : id;
  if (!handId) return call && { hash, call };
  const lists = [`hands/${handId}/steps`, `rulings?hand=${handId}`, `hands/${handId}/adjustments`];
  const [hand, ...found] = await Promise.all([`hands/${handId}`, ...lists].map(get));
  games ??= (await get("games"))?.results;
  if (!hand || hand.reconstructs || !games || found.includes(null)) return null;
  const [steps, rulings, adjustments] = found.map(({ results }) => results);
  const before = call && (await get(`hands?table=${hand.table}&number=${hand.number - 1}`));
  const { chip } = glance(hand.table);
  const table = { game: GAMES[hand.game], deck: games.find(({ name }) => name === hand.game).deck, chip };
  return { hash, call, hand, steps, rulings, adjustments, table, earlier: before?.results[0]?.id };
}

/** What waits for the floor, or all of the room. The page is loaded again only if its table has changed. */
async function load({ whole = true } = {}) {
  [wanted, wantedWhole] = [true, wantedWhole || whole];
  if (loading) return;
  loading = true;
  while (wanted) {
    const asksAll = wantedWhole || !room;
    [wanted, wantedWhole] = [false, false];
    const watched = tableOf(page);
    const latest = await get(asksAll ? "console" : `console/waiting?table=${watched ?? ""}`);
    if (latest) {
      room = { ...room, ...latest };
      if (latest.entry && glance(watched)) glance(watched).entry = latest.entry;
      now.skew = Date.parse(room.now) - Date.now();
      sound(room.calls);
      show();
      const entry = (shown) => glance(tableOf(shown))?.entry;
      if (page?.hash !== location.hash || page.entry !== entry(page)) {
        const fresh = await loadPage(location.hash);
        missing = !fresh && !now.offline && location.hash;
        page = fresh ? { ...fresh, entry: entry(fresh) } : page;
      }
    }
    show();
    await pause(BETWEEN_LOADS_MS);
  }
  loading = false;
}

/** Once for a new call, and for a manager once more when it comes to them. */
function sound(calls) {
  const mine = calls.filter((call) => call.status === "open" && (me.manager || !call.appeal_of));
  const news = mine.map((call) => `${call.id} ${me.manager && call.escalated_at}`).filter((one) => !heard.has(one));
  news.forEach((one) => heard.add(one));
  if (news.length) alarm();
}

function body() {
  if (!room) return null;
  if (location.hash.length < 2) return overview(room);
  if (page?.hash !== location.hash) return h("p.quiet", null, missing === location.hash && `${t("Nothing was found.")} `, h("a", { href: "#" }, t("Back")));
  const others = room.calls.filter((call) => call.status === "open" && call.id !== page.call?.id);
  const waiting = others.length > 0 && h("a.note.waiting", { href: "#" }, others.map((call) => `${call.table_name}: ${reasonOf(call)}`).join(" · "));
  return [waiting, page.call ? desk(page, room) : handPage(page, room)];
}

function draw() {
  const open = room?.calls.filter(({ status }) => status === "open").length;
  document.title = open ? `(${open}) floorcall` : "floorcall";
  const over = now.sheet?.();
  const fresh = h(
    "div",
    { id: "console" },
    h(".under", { inert: Boolean(over) }, body()),
    h("div", null, over),
    h(
      ".notes",
      null,
      now.offline && h("p.note.bad", { role: "alert" }, t("No connection. New calls are not arriving.")),
      now.error && h("button.note.bad", { role: "alert", onclick: () => show({ error: null }) }, now.error),
      !canSound() && h("p.note", null, t("Touch anywhere to turn the sound on.")),
    ),
  );
  morph(document.getElementById("console"), fresh);
}

/** Calls and rulings are entries that are no commands, and are loaded at once. Mere play can wait. */
function changed({ data }) {
  const { seq, entry } = JSON.parse(data);
  if (entry - seq !== besidesPlay || location.hash.length > 1 || !room) load({ whole: false });
  later ??= setTimeout(() => ((later = null), load()), PLAY_MS_A_TABLE * (room?.tables.length ?? 0));
  besidesPlay = entry - seq;
}

function listen() {
  const stream = new EventSource("/api/v1/stream");
  stream.addEventListener("changed", changed);
  stream.onerror = () => {
    stream.close();
    load();
    setTimeout(listen, 2000);
  };
}

onChange(draw);
addEventListener("hashchange", () => {
  show({ sheet: null, step: null, wholeStory: false, allOptions: false, answers: null });
  scrollTo(0, 0);
  load();
});
document.addEventListener("visibilitychange", load);
setInterval(show, 1000);
setInterval(() => later ?? load(), AT_LEAST_EVERY_MS);
listen();
load();
