// Keeping your place in the page and in the drawer: what is unfolded, what is in sight, and what is under the pointer.

import { all, mark, one } from "./dom.js";
import { keep, recall } from "./kept.js";
import { drift, isInSight, landmarks, topOf } from "./landmarks.js";

const SWITCHES = "details, input[name=column]";
const CONTROLS = "button, input, summary";

const page = { content: () => one("#main"), scroller: () => document.documentElement, view: pageView };
const drawer = { content: () => one(".drawer .body"), scroller: () => one(".drawer .body"), view: drawerView };

let shownAt = new URL(location.href);
// How the next view is reached: by a `link`, by a `return` to it or, if neither, by a redrawing.
let way = performance.getEntriesByType("navigation")[0]?.type === "navigate" ? "link" : "return";
let pointedAt = null;
let held = null;

history.scrollRestoration = "manual";
addEventListener("popstate", () => (way = "return"));
document.addEventListener("followed", () => (way = "link"));
for (const type of ["pointerover", "pointerdown"]) addEventListener(type, ({ target }) => (pointedAt = target), true);
addEventListener("keydown", () => (pointedAt = null), true);

function pageView() {
  const query = new URLSearchParams(shownAt.search);
  for (const name of ["project", "phase", "doc", "line"]) query.delete(name);
  return `${one("#page").dataset.project} ${shownAt.pathname}?${query}`;
}

function drawerView() {
  return `${one("#page").dataset.project} ${shownAt.searchParams.get("workstream")} ${drawer.content().id}`;
}

/** A view's place at this very address, which Back returns to even if a link has since led elsewhere in that view. */
const visitOf = (area) => `${area.view()} ${shownAt}`;

const stateOf = (element) => (element.matches("details") ? "open" : "checked");

/** The folds and the columns' tabs, each by its own id or by its place below the nearest one. */
function switches(content) {
  return all(SWITCHES, content).map((element) => {
    const owner = element.closest("[id]");
    return [`${owner.id} ${all(SWITCHES, owner).indexOf(element)}`, element];
  });
}

/** What the next click or key would act on. A page at large is left to scroll as its lines do. */
function inUse() {
  if (!pointedAt) return document.activeElement.closest(`.drawer :is(${CONTROLS})`);
  return pointedAt.closest(`.drawer .body [id], #main :is(${CONTROLS})`);
}

function remember(area) {
  const [content, scroller] = [area.content(), area.scroller()];
  if (!content) return;
  const before = recall(area.view());
  const states = switches(content).map(([name, element]) => [name, element[stateOf(element)]]);
  const place = { ...before, states: { ...before?.states, ...Object.fromEntries(states) } };
  // A place that could not be reached, as while git passes through another branch, stands until the person scrolls.
  if (area.strandedAt !== scroller.scrollTop) {
    place.top = scroller.scrollTop;
    place.marks = place.top > 0 ? landmarks(content, scroller) : [];
  }
  keep(area.view(), place);
  keep(visitOf(area), place);
  area.last = { view: area.view(), switches: new Set(all(SWITCHES, content)) };
  const element = inUse();
  if (content.contains(element) && isInSight(element, scroller)) held = { area, element, top: topOf(element) };
}

function restore(area) {
  const [content, scroller] = [area.content(), area.scroller()];
  area.strandedAt = null;
  if (!content) return;
  const isSameView = area.last?.view === area.view();
  // A link to another page, filter or milestone leads to a fresh view. A card or a document opens where it was left.
  if (area === page && !isSameView && way !== "return") return;
  const place = (way === "return" && recall(visitOf(area))) || recall(area.view());
  for (const [name, element] of switches(content)) {
    const isAsLeft = way !== "return" && area.last?.switches.has(element);
    if (!isAsLeft && name in (place?.states ?? {})) element[stateOf(element)] = place.states[name];
  }
  if (area === drawer) makeRoom(null);
  if (area === drawer && (way === "link" || !place) && showSought(content)) return;
  if (!way && held?.area === area && held.element.isConnected) holdStill(area);
  else if (place) goBackTo(place, area);
}

function goBackTo({ top, marks }, area) {
  const scroller = area.scroller();
  const moved = drift(marks, area.content());
  const wanted = moved === undefined ? top : scroller.scrollTop + moved;
  // Setting it to what it is would stop a scroll that is under way.
  if (wanted !== scroller.scrollTop) scroller.scrollTop = wanted;
  const isLost = marks.length > 0 && moved === undefined;
  if (isLost || wanted - scroller.scrollTop > 1) area.strandedAt = scroller.scrollTop;
}

function holdStill(area) {
  const scroller = area.scroller();
  const moved = topOf(held.element) - held.top;
  const wanted = scroller.scrollTop + moved;
  if (Math.abs(moved) < 0.5) return;
  if (area === drawer) makeRoom(wanted);
  scroller.scrollTop = Math.round(wanted);
}

/** Let the drawer scroll to a position that lies beyond either of its ends. */
function makeRoom(top) {
  const { style, clientHeight } = drawer.scroller();
  style.setProperty("--lead", `${Math.max(0, -top)}px`);
  style.setProperty("--reach", top > 0 ? `${Math.ceil(top) + clientHeight}px` : "0px");
}

/** Show the task or the line that the address names, and say whether it names one. */
function showSought(content) {
  const named = all("[id]", content).find(({ id }) => id === new URLSearchParams(`id=${shownAt.hash.slice(1)}`).get("id"));
  for (const old of all("[data-ui-sought]", content)) mark(old, "sought", false);
  if (named) mark(named, "sought", true);
  const sought = named ?? one(".marked", content);
  if (!sought) return false;
  content.scrollTop = 0;
  if (sought.getBoundingClientRect().bottom > innerHeight * 0.8) sought.scrollIntoView({ block: "center" });
  return true;
}

document.addEventListener("leaving", () => {
  for (const area of [page, drawer]) {
    area.last = null;
    remember(area);
  }
});

document.addEventListener("drawn", () => {
  shownAt = new URL(location.href);
  [page, drawer].forEach(restore);
  way = held = null;
});
