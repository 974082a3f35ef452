// Selecting a node: what it needs and unblocks lights up, and a panel leads on to its card.

import { all, make, mark, on, one } from "./dom.js";
import { go } from "./navigation.js";
import { address } from "./page.js";
import { openAt, reveal, wasPanned } from "./viewport.js";

const MOST_NAMED = 3;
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

  const parts = id ? [make("h2", {}, facts.nodes[id].name), ...facts.nodes[id].relations.map(line), buttons(id)] : [];
  const panel = parts.map((part) => part.outerHTML).join("");
  if (panel !== shownPanel || !one("#selection").firstChild) one("#selection").replaceChildren(...parts);
  shownPanel = panel;
}

/** A few are named outright. More are summed up, and open to the whole list. */
function line([title, summary, names]) {
  const className = title.toLowerCase();
  if (names.length <= MOST_NAMED) return make("p", { className }, make("b", {}, title), ` ${names.join(", ") || "nothing"}`);
  const list = make("ul", {}, ...names.map((name) => make("li", {}, name)));
  return make("details", { className }, make("summary", {}, make("b", {}, title), ` ${summary}`), list);
}

function buttons(id) {
  const links = facts.nodes[id].links.map(([text, query]) => make("a", { className: "button", href: address(query) }, text));
  return make("nav", {}, ...links);
}

function select(node) {
  selectedKey = node?.dataset.key ?? null;
  light();
  if (node) reveal(node);
}

const enter = (node) => go(address(facts.nodes[node.id].links[0][1]));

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

document.addEventListener("drawn", () => {
  if (!one("#canvas")) return;
  const sought = facts.query;
  facts = JSON.parse(one("#canvas").dataset.facts);
  if (facts.query !== sought) selectedKey = null;
  light();
  const found = facts.found.length > 0 && document.getElementById(facts.found[0]);
  if (!one(".sheet").style.transform) openAt(found || one("#canvas .node:is(.needs-you, .doing, .ready)"));
  else if (found && facts.query !== sought) reveal(found);
});
