// Keeping your place in the drawer: the focus, and how far each card or document was scrolled.

import { on, one, showCard } from "./dom.js";

let shownBody = null;
let openPhase;
let opener = null;

const placeName = (body) => `scroll ${one("#page").dataset.project} ${body.id}`;

function keepPlace({ target }) {
  if (target === shownBody) sessionStorage.setItem(placeName(target), target.scrollTop);
}
document.addEventListener("scroll", keepPlace, { capture: true });

on("click", "#main a[href*='phase='], #main a[href*='doc=']", (link) => (opener = link));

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
  if (scrolls && shownBody && !event.target.closest(".body, dialog, #toasts")) shownBody.focus({ preventScroll: true });
});
