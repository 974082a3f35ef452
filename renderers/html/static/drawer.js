// Keeping your place in the drawer: the focus, and how far each card or document was scrolled.

import { all, on, one, showCard } from "./dom.js";
import { address } from "./page.js";

let shownBody = null;
let openPhase;
let opener = null;

const placeName = (body) => `scroll ${one("#page").dataset.project} ${body.id}`;

function keepPlace({ target }) {
  if (target === shownBody) sessionStorage.setItem(placeName(target), target.scrollTop);
}
document.addEventListener("scroll", keepPlace, { capture: true });

on("click", "#main a[href*='phase='], #main a[href*='doc=']", (link) => (opener = link));

/** Keep the drawer on a card whose id has changed or, with no id `now`, close it. The next redrawing shows that. */
export function followCard(was, now) {
  const isOpen = one(".drawer")?.dataset.phase === was && new URL(location.href).searchParams.has("phase");
  if (!was || !isOpen || now === was) return;
  history.replaceState(null, "", address({ phase: now }));
  // The drawer's parts take their new ids, so that they are kept with their scroll and their typed text.
  for (const part of now ? all(".overlay, .overlay [id]") : []) {
    if (part.id.endsWith(`-${was}`)) part.id = part.id.slice(0, -was.length) + now;
  }
}

document.addEventListener("moved", ({ detail }) => followCard(openPhase, detail));

/** The focus goes back to the link that opened the drawer or, if that is gone, to the card. */
function leave() {
  if (opener?.isConnected) opener.focus({ preventScroll: true });
  else if (!showCard(openPhase)) one("#canvas")?.focus({ preventScroll: true });
  opener = null;
}

document.addEventListener("drawn", () => {
  const body = one(".drawer .body");
  if (body && body !== shownBody) {
    const place = sessionStorage.getItem(placeName(body));
    if (place) body.scrollTop = place;
    else one(".marked", body)?.scrollIntoView({ block: "center" });
  }
  // The keys scroll what has the focus.
  const isLost = body !== shownBody || !document.activeElement.closest(".drawer, dialog, #toasts");
  if (body && isLost) body.focus({ preventScroll: true });
  if (!body && shownBody) leave();
  [shownBody, openPhase] = [body, one(".drawer")?.dataset.phase];
});

// From the drawer's head, which does not scroll, the keys that scroll are handed on.
document.addEventListener("keydown", (event) => {
  const scrolls = /^(Arrow(Up|Down)|Page(Up|Down)|Home|End)$/.test(event.key);
  if (scrolls && shownBody && !event.target.closest(".body, form, dialog, #toasts")) shownBody.focus({ preventScroll: true });
});
