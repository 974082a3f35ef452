// Selecting a node: what it needs and unblocks lights up, and a panel leads on to its card.

import { all, make, mark, on, one } from "./dom.js";
import { keep, recall } from "./kept.js";
import { go } from "./navigation.js";
import { address } from "./page.js";
import { currentPlace, openAt, reveal, show, wasPanned } from "./viewport.js";

const MOST_NAMED = 4;
let facts = { nodes: {}, arrows: [], query: "", found: [] };
let selectedKey = null;
let shownPanel = "";

/** The ids that can be reached from one, nearest first: against the arrows, or with them. */
function reach(start, from, to) {
  const leaving = Map.groupBy(facts.arrows, (arrow) => arrow[from]);
  const found = new Set([start]);
  for (const id of found) for (const arrow of leaving.get(id) ?? []) found.add(arrow[to]);
  return found;
}

function light() {
  const id = Object.keys(facts.nodes).find((each) => facts.nodes[each].key === selectedKey);
  const [needs, unblocks] = id ? [reach(id, 1, 0), reach(id, 0, 1)] : [];
  const side = (...ids) => (ids.every((n) => needs.has(n)) ? "needs" : ids.every((n) => unblocks.has(n)) ? "unblocks" : "off");
  for (const node of all("#canvas .node")) {
    mark(node, "light", id ? (node.id === id ? "self" : side(node.id)) : facts.found.length > 0 && !facts.found.includes(node.id) && "off");
  }
  for (const edge of all("#canvas .edge")) mark(edge, "light", id && side(...edge.id.split("-")));

  const parts = id ? panelOf(facts.nodes[id]) : [];
  const panel = parts.map((part) => part.outerHTML).join("");
  if (panel !== shownPanel || !one("#selection").firstChild) one("#selection").replaceChildren(...parts);
  shownPanel = panel;
}

/** The file's own words stand below the needs that were understood, or in their stead. */
function panelOf(node) {
  const [first, ...others] = node.relations;
  const needs = [line(first)];
  if (node.written && first[2].length === 0) needs[0] = line([first[0], "", [`“${node.written}”`]]);
  else if (node.written) needs.push(make("p", { className: "soft" }, `As written: “${node.written}”`));
  return [make("h2", {}, node.name), ...needs, ...others.map(line), buttons(node)];
}

/** A few are named outright. More are summed up, and open to the whole list. */
function line([title, summary, names]) {
  const className = title.toLowerCase();
  const heading = make("b", {}, title);
  if (names.length === 0) return make("p", { className }, heading, make("span", { className: "soft" }, " none stated"));
  const list = make("ul", {}, ...names.map((name) => make("li", {}, name)));
  if (names.length <= MOST_NAMED) return make("div", { className }, heading, list);
  return make("details", { className, id: `selection-${className}` }, make("summary", {}, heading, ` ${summary}`), list);
}

function addressOf({ task, ...query }) {
  return Object.assign(address(query), { hash: task ? `task-${encodeURIComponent(task)}` : "" });
}

function buttons(node) {
  const links = node.links.map(([text, query]) => make("a", { className: "button", href: addressOf(query) }, text));
  return make("nav", {}, ...links);
}

function select(node) {
  selectedKey = node?.dataset.key ?? null;
  light();
  if (node) reveal(node);
}

const enter = (node) => go(addressOf(facts.nodes[node.id].links[0][1]));

on("click", "#canvas", (_, event) => wasPanned() || event.detail > 1 || select(event.target.closest(".node")));
// The first click may have panned its node from under the pointer.
on("dblclick", "#canvas", () => one("#canvas [data-ui-light=self]") && enter(one("#canvas [data-ui-light=self]")));
on("focusin", "#canvas .node", (node) => node.matches(":focus-visible") && reveal(node));
on("keydown", "#canvas", (_, event) => {
  const node = event.target.closest(".node");
  if (event.key === "Escape") select(null);
  if (!node || !["Enter", " "].includes(event.key)) return;
  event.preventDefault();
  if (node.dataset.key === selectedKey) enter(node);
  else select(node);
});

// A graph that was panned for one width of window may be out of sight in another.
const viewName = () => [one("#page").dataset.project, one(".sheet").id, facts.query, innerWidth].join(" ");

document.addEventListener("leaving", () => one(".sheet") && keep(viewName(), { place: currentPlace(), selectedKey }));

document.addEventListener("drawn", () => {
  if (!one("#canvas")) return;
  const sought = facts.query;
  facts = JSON.parse(one("#canvas").dataset.facts);
  if (facts.query !== sought) selectedKey = null;
  const isNew = !one(".sheet").style.transform;
  const left = isNew && recall(viewName());
  if (left) selectedKey = left.selectedKey;
  light();
  const found = facts.found.length > 0 && document.getElementById(facts.found[0]);
  if (left) show(left.place);
  else if (isNew) openAt(found || one("#canvas .node:is(.needs-you, .doing, .ready)"));
  else if (found && facts.query !== sought) reveal(found);
});
