// Loads each game's rendering module from games/. The page names the modules, and the games that share each, in
// `<link data-felt>` tags. docs/adding-a-game.md lists what a module exports.

import { card, cardName } from "./cards.js";

const isOut = (hand, number) => hand.seats.find(({ seat }) => seat === number).live === false;
const defaults = { card, cardName, isOut, trackOffline: () => {} };
const felts = [...document.querySelectorAll("link[data-felt]")].map((link) => link.dataset);

/** This is empty until `loadGames` has resolved. */
export const GAMES = {};

async function load({ felt, games }) {
  const module = { ...defaults, ...(await import(`./games/${felt}.js`)) };
  for (const name of games.trim().split(" ")) GAMES[name] = module;
}

export const loadGames = () => Promise.all(felts.map(load));
