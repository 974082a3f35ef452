// Asking the server: for this page afresh, and to change something.

import { one } from "./dom.js";
import { leaving } from "./kept.js";
import { morph } from "./morph.js";

const LOST = "The connection is lost, so this page may be out of date. Is the dashboard still running?";
const troubles = new Map();
const callers = [];
const holders = new Set();
let holds = 0;
let isRunning = false;
let drawnAt = location.href;

/** Tell the other modules that the page was drawn. */
export const drawn = () => document.dispatchEvent(new Event("drawn"));

/** Show or clear one cause of the page being out of date. `true` stands for a lost connection. */
export function setTrouble(cause, message) {
  if (message) troubles.set(cause, message === true ? LOST : message);
  else troubles.delete(cause);
  const [first = ""] = troubles.values();
  Object.assign(one("#offline"), { hidden: !first, textContent: first });
}

/** Keep the page still at this address, while a card is in the hand or an edit is on its way. Refresh it afterwards. */
export function hold(holder, still) {
  if (!still) return holders.delete(holder);
  holders.add(holder);
  holds += 1;
}

const isHeld = () => holders.size > 0 && location.href === drawnAt;

/**
 * Redraw from the server. Calls that come meanwhile are served by one more round.
 *
 * It resolves with the round that serves it, or when none can: what is on the page must not wait for later ones.
 */
export function refresh() {
  const served = new Promise((resolve) => callers.push(resolve));
  if (!isRunning) rounds();
  return served;
}

async function rounds() {
  const serve = (count) => callers.splice(0, count).forEach((resolve) => resolve());
  isRunning = true;
  try {
    while (callers.length && !isHeld()) {
      const count = callers.length;
      if (await round()) serve(count);
    }
  } finally {
    isRunning = false;
    serve(callers.length);
  }
}

/** Fetch the page and draw it. False if a hold or another address has made the answer useless. */
async function round() {
  const [asked, holdsBefore] = [location.href, holds];
  const headers = asked === drawnAt ? { "x-stickies-seen": one("#page").dataset.revision ?? "" } : {};
  let response, fresh;
  try {
    response = await fetch(asked, { headers });
    fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    setTrouble("page", true);
    return true;
  }
  const page = one("#page", fresh);
  setTrouble("page", !page && (one("#refusal", fresh)?.textContent ?? "The dashboard failed to draw this page."));
  if (holds !== holdsBefore || isHeld() || asked !== location.href) return false;
  if (page) draw(fresh, page, response.redirected && new URL(response.url));
  return true;
}

/** The server sends a page on to `movedTo` when the card in its drawer has got another id. */
function draw(fresh, page, movedTo) {
  if (movedTo) document.dispatchEvent(new CustomEvent("moved", { detail: movedTo.searchParams.get("phase") }));
  leaving();
  const focused = document.activeElement;
  drawnAt = location.href;
  document.title = fresh.title;
  one("meta[name=stickies-token]").content = one("meta[name=stickies-token]", fresh).content;
  morph(one("#page"), page);
  if (focused?.id && focused !== document.activeElement) document.getElementById(focused.id)?.focus({ preventScroll: true });
  drawn();
}

/** This page's URL with some of its query changed. An empty value removes a name. */
export function address(changes) {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(changes)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  return url;
}

/** POST to the API. The answer is `{ok: false, error}` for anything that went wrong. */
export async function post(route, body, query = location.search) {
  const headers = { "content-type": "application/json", "x-stickies-token": one("meta[name=stickies-token]").content };
  try {
    const response = await fetch(`/api/${route}${query}`, { method: "POST", headers, body: JSON.stringify(body) });
    return await response.json();
  } catch {
    return { ok: false, error: "The dashboard did not answer. Check that it is running, and try again." };
  }
}
