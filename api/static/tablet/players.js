// Asks the server about players: who matches what the dealer types, and who has been called to a seat.

import { request } from "./api.js";
import { ui, update } from "./store.js";

async function listAt(path) {
  const answer = !ui.offline && (await request("GET", path));
  return answer?.status === 200 ? answer.body.results : null;
}

/** Resolve to the known players who match the text, or to null if the server cannot say. */
export const matchesFor = (typed) => listAt(`/players?typed=${encodeURIComponent(typed)}`);

export const fieldsOf = ({ id, name }) => ({ member: id, player: name });

export async function playerChoices(typed) {
  const choice = (player) => ({ label: player.card_ends ? `${player.name} · ${player.card_ends}` : player.name, set: fieldsOf(player) });
  return ((await matchesFor(typed)) ?? []).map(choice);
}

export const whoIsCalled = async () => (await listAt("/called")) ?? [];

/** Return a function that names who is called to a seat. It does so once the server has answered. */
export function calledPlayers() {
  let called = [];
  whoIsCalled().then((found) => found.length && ((called = found), update()));
  return (seat) => called.find((one) => one.seat === seat)?.name;
}
