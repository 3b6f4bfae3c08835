// How each game lies on the felt is a module in games/, which the page names. docs/adding-a-game.md
// says what one exports.

import { card, cardName } from "./cards.js";

const defaults = { card, cardName, isOut: () => false };
const names = [...document.querySelectorAll("link[data-game]")].map((link) => link.dataset.game);
const load = async (name) => [name, { ...defaults, ...(await import(`./games/${name}.js`)) }];

export const GAMES = Object.fromEntries(await Promise.all(names.map(load)));
