// A scroll position as the lines that are in sight, so that it can be found again after others have come or gone.

import { all } from "./dom.js";

const LINES = "p, li, tr, pre, summary, h1, h2, h3, h4, h5, h6";
const MOST = 20;
const LETTERS = 60;

export const topOf = (element) => element.getBoundingClientRect().top;

export function isInSight(element, scroller) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > Math.max(top, 0, topOf(scroller)) && top < innerHeight && element.checkVisibility();
}

/** Each line by its first words. A redrawing may put other words in the same element. */
function lines(content) {
  const [found, counts] = [new Map(), new Map()];
  for (const line of all(LINES, content)) {
    const words = !line.querySelector(LINES) && line.textContent.trim().slice(0, LETTERS);
    if (!words) continue;
    counts.set(words, (counts.get(words) ?? 0) + 1);
    found.set(`${counts.get(words)} ${words}`, line);
  }
  return found;
}

/** The first lines in sight, each with its height in the window. */
export function landmarks(content, scroller) {
  const seen = [...lines(content)].filter(([, line]) => isInSight(line, scroller));
  return seen.slice(0, MOST).map(([name, line]) => [name, topOf(line)]);
}

/** How far most of those lines have moved down, since one may have gone elsewhere. Undefined if most are gone. */
export function drift(marks, content) {
  const now = lines(content);
  const left = marks.filter(([name]) => now.get(name)?.checkVisibility());
  if (left.length * 3 < marks.length) return undefined;
  const alike = Map.groupBy(left, ([name, top]) => Math.round(topOf(now.get(name)) - top));
  return [...alike].sort(([, some], [, others]) => others.length - some.length)[0]?.[0];
}
