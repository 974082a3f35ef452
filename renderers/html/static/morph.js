// Making the page match a fresh copy by the least change, so that scroll, focus and typed text stay as they are.

const isThePages = (name) => name === "style" || name === "open" || name.startsWith("data-ui-");
// An element that a script has put among the server's own stays for as long as its parent does.
const isGuest = (node) => node.hasAttribute?.("data-ui-guest");

export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  // What is inside a `data-own` element is written by a script, not by the server.
  if (old.hasAttribute("data-own") || old.isEqualNode(fresh)) return;
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !isThePages(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && name !== "checked") old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
}

/** Children pair up by id, and those without one in order of their kind. */
function morphChildren(old, fresh) {
  const keyOf = (node) => `${node.nodeName} ${node.getAttribute?.("id") ?? ""}`;
  const spare = Map.groupBy([...old.childNodes].filter((node) => !isGuest(node)), keyOf);
  const pairs = [...fresh.childNodes].map((node) => [spare.get(keyOf(node))?.shift(), node]);
  for (const nodes of spare.values()) nodes.forEach((node) => node.remove());

  // Moving an element drops its focus and scroll, so the blank text between elements gives way instead.
  let next = old.firstChild;
  for (const [kept, node] of pairs) {
    if (kept?.nodeType === Node.ELEMENT_NODE) {
      while (next && next !== kept && (next.nodeType !== Node.ELEMENT_NODE || isGuest(next))) {
        const passed = next;
        next = next.nextSibling;
        if (!isGuest(passed)) passed.remove();
      }
    }
    if (kept && kept === next) next = next.nextSibling;
    else old.insertBefore(kept ?? node, next);
    if (kept) morph(kept, node);
  }
}
