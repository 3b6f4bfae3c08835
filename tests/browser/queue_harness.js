// Runs the tablet's queue against a server that a test scripts, with no page around it.

export async function start() {
  const server = { entry: 10, hand: null, received: [], answer: () => null };
  const state = () => ({ entry: server.entry, table: { id: 1, seq: server.entry, hand: server.hand }, dealer: { badge: "1" } });
  window.fetch = async (url, { body, headers }) => {
    const sent = body && JSON.parse(body);
    const name = sent && (sent.action ?? sent.commands[0].type);
    const problem = server.answer(name);
    if (problem === "silence") throw new TypeError("Failed to fetch");
    if (problem === 500) return new Response("Server Error", { status: 500 });
    if (problem) return Response.json({ code: problem, detail: problem, tablet: state() }, { status: 409 });
    if (name === "start_hand") server.hand = { id: (server.hand?.id ?? 0) + 1, number: 1, ended_at: null };
    if (["push", "finish_as_summary"].includes(name) || sent?.commands?.[0].finish) server.hand.ended_at = "now";
    if (sent) {
      server.received.push({ name, key: headers["Idempotency-Key"], ...sent });
      server.entry += 1;
    }
    return Response.json(state());
  };
  const wait = window.setTimeout;
  window.setTimeout = (then, ms) => wait(then, ms === 1000 ? 1 : ms); // the pause before a retry

  const modules = await Promise.all(["store", "queue", "unapplied"].map((name) => import(`/static/tablet/${name}.js`)));
  const tablet = Object.assign({}, ...modules);
  Object.assign(tablet.saved, { token: "token", state: state(), dealer: { badge: "1", unverified: false } });
  const until = async (isSo) => {
    while (!isSo()) await new Promise((resolve) => wait(resolve, 2));
  };
  return {
    ...tablet,
    server,
    until,
    sent: () => until(() => !tablet.saved.queue.length && !tablet.ui.offline),
    names: () => server.received.map(({ name }) => name),
    /** Queue these commands while the server is silent. Then it answers as `answer` says. */
    offline(types, answer = () => null) {
      server.answer = () => "silence";
      tablet.markOffline();
      for (const type of types) tablet.enqueue([{ type }], { ofHand: !["start_hand", "next_hand", "fill"].includes(type) });
      server.answer = answer;
    },
  };
}
