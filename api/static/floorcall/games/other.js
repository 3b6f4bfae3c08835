// Renders a hand of a game that is not refereed, of which no card or bet is known.

export const cards = () => null;
export const status = () => null;
export const center = () => null;
export const wins = (hand, number) => hand.summary?.winner === number;
