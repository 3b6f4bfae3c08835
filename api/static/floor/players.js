// Names the players of a hand as they sat in it. Since then they may have moved or left.

import { t } from "../floorcall/i18n.js";

export const playerAt = (seat, players = []) => players.find((player) => player.seat === Number(seat));

export function seatLabel(seat, players) {
  const player = playerAt(seat, players);
  return [t("Seat {seat}", { seat }), player?.name, player?.whereabouts].filter(Boolean).join(" · ");
}

export function accountLabel(account, players) {
  return { house: t("The house"), promo: t("Promotional drop"), held: t("The held pot") }[account] ?? seatLabel(account, players);
}
