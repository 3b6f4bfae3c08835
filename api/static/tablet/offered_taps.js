// Finds the taps that the server offers, and makes those of the table, which are always on offer.

import { t } from "../floorcall/i18n.js";
import { saved } from "./store.js";

/** Return the taps that the server offers at this place on the screen, for one seat or for all. */
export function tapsAt(place, seat) {
  const matches = (tap) => tap.place === place && (seat === undefined || (tap.seat ?? seat) === seat);
  return saved.state.screen.taps.filter(matches);
}

const isForTheBoard = ({ name }) => name === "deal_board";

/** Return the taps that need no server to offer them, for this seat. */
export const offlineTaps = (place, seat) => saved.state.plain.filter((tap) => tap.place === place && !isForTheBoard(tap)).map((tap) => filledIn(tap, seat));

/** Return the tap that puts a card on the board without the server's offer, if the game has one. */
export const offlineBoardTap = () => saved.state.plain.filter(isForTheBoard).map((tap) => filledIn(tap))[0];

/** Translate a plain tap, and give it its seat. */
function filledIn(tap, seat) {
  return {
    ...tap,
    seat,
    place: "plain",
    label: t(tap.label),
    commands: tap.commands.map((command) => ({ ...command, seat })),
    asks: tap.asks?.map((question) => ({ ...question, title: t(question.title), without: question.without && t(question.without), choices: question.choices?.map((option) => ({ ...option, label: t(option.label) })) })),
  };
}

/** Make a tap for a command that belongs to the table and not to a hand. */
export function tableTap(type, label, fields, ...asks) {
  return { name: type, label, seat: fields.seat, commands: [{ type, ...fields }], asks, ofTable: true };
}
