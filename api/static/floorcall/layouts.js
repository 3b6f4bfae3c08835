// Answers questions about a table's `layouts`, which say for each street how many `cards` a seat has, how many of them
// are `down`, and how many the `board` has.

const upCount = ({ cards, down }) => cards - down;
const most = (layouts, count) => Math.max(0, ...layouts.map(count));

export const mostBoardCards = (layouts) => most(layouts, ({ board }) => board);

export const mostSeatCards = (layouts) => most(layouts, ({ cards }) => cards);

/** Return how many of a seat's cards are dealt face up. */
export const mostUpCards = (layouts) => most(layouts, upCount);

const atTheShowdown = (layouts) => layouts.filter(({ street }) => street === layouts.at(-1).street);

/** Return whether every showdown has a board. Another game may have a community card, when its stub runs short. */
export const alwaysHasBoard = (layouts) => layouts.length > 0 && atTheShowdown(layouts).every(({ board }) => board > 0);

/** Return the layout of a showdown whose board has this many cards so far. */
export const showdownLayout = (layouts, boardCount) => atTheShowdown(layouts).find(({ board }) => board >= boardCount);

/**
 * Return the first layout that has room for this many cards at a seat and on the board, with any later one that only
 * adds down cards. Down cards are not entered, so those look alike.
 */
export function layoutsThatFit(layouts, seatCount, boardCount) {
  const roomy = layouts.filter(({ cards, board }) => cards >= seatCount && board >= boardCount);
  return roomy.filter((layout) => upCount(layout) === upCount(roomy[0]) && layout.board === roomy[0].board);
}
