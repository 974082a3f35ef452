// Finding, making and listening to elements. Text is only ever added as text.

export const one = (selector, within = document) => within.querySelector(selector);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

/** Call `handle(element, event)` for events on elements that match the selector, now or after a redraw. */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

/** Set a `data-ui-` attribute, or remove it for a false value. Redrawing leaves these alone. */
export function mark(element, name, value) {
  if (value) element.setAttribute(`data-ui-${name}`, value);
  else element.removeAttribute(`data-ui-${name}`);
}

/** As `on` for clicks, but deaf while the last one is still being handled. */
export function onPress(selector, handle) {
  let busy = false;
  on("click", selector, async (element, event) => {
    if (busy) return;
    busy = true;
    try {
      await handle(element, event);
    } finally {
      busy = false;
    }
  });
}

/** Bring a phase's card into sight, out of its fold or from behind its tab, and give it the focus. */
export function showCard(phase) {
  const link = document.getElementById(`open-${phase}`);
  if (!link) return false;
  link.closest("details")?.setAttribute("open", "");
  one("input", link.closest(".column")).checked = true;
  link.focus({ preventScroll: true });
  link.closest(".card").scrollIntoView({ block: "nearest" });
  return true;
}
