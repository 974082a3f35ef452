// The places in a column where a card can land.

import { all, one } from "./dom.js";

const topOf = (element) => element.getBoundingClientRect().top + scrollY;
const middleOf = (element) => topOf(element) + element.offsetHeight / 2;

/**
 * A column's landings, from the top. Each has its `request`, or none for where the card already is, and its `words`.
 *
 * One takes the pointer from its `top` down to the next one's. A line is drawn on the `side` of its `beside`.
 */
export function landingsIn(column, card) {
  const isHome = column.contains(card);
  const request = isHome ? null : { action: "move", phase: card.dataset.phase, column: column.dataset.column };
  const whole = { column, request, words: column.dataset.name, top: -Infinity };
  // Done is drawn with the latest first, whatever the file's order.
  const isOrdered = isHome && "ordered" in one("#columns").dataset && column.dataset.column !== "done";
  if (!one(".cards", column).offsetHeight || column.dataset.uiDrop === "refuses") return [whole];
  const within = sectionsOf(column).flatMap((section) => {
    const hasOthers = section.cards.some((other) => other !== card);
    if (isOrdered && hasOthers) return gapsIn(section, card);
    return section.heading ? [endOf(section, card, isHome)] : [];
  });
  const landings = within.map((landing) => ({ column, ...landing }));
  return isHome && landings.some((landing) => !landing.request) ? landings : [whole, ...landings];
}

/** The runs of cards in a column, each under a group's heading or under none. */
function sectionsOf(column) {
  const sections = [{ heading: null, cards: [] }];
  for (const item of all(":scope > .cards > :is(.group, .card)", column)) {
    if (item.matches(".group")) sections.push({ heading: item, cards: [] });
    else sections.at(-1).cards.push(item);
  }
  return sections;
}

function gapsIn({ heading, cards }, card) {
  const others = cards.filter((other) => other !== card);
  const gap = (side, beside, top) => ({
    request: { action: "order", card: card.dataset.phase, [side]: beside.dataset.phase },
    words: `${side} ${one("h3 a", beside).textContent}${heading ? `, in ${heading.dataset.group}` : ""}`,
    ...{ heading, side, beside, top },
  });
  const first = gap("before", others[0], topOf(heading ?? cards[0]));
  const gaps = [first, ...others.map((other) => gap("after", other, middleOf(other)))];
  const own = cards.indexOf(card);
  return own < 0 ? gaps : gaps.with(own, { request: null, words: "where it was", top: gaps[own].top });
}

function endOf({ heading, cards }, card, isHome) {
  const [words, top] = [heading.dataset.group, topOf(heading)];
  if (isHome && cards.includes(card)) return { request: null, words, top };
  const request = { action: "move", phase: card.dataset.phase, column: words };
  return { request, words, top, heading, side: "after", beside: cards.at(-1) ?? heading };
}
