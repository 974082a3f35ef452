// The small form that opens beside a control, and asks for the rest of its request.

import { all, make, mark, on, one } from "./dom.js";
import { edit } from "./edits.js";
import { keepingFocus, requestOf } from "./focus.js";
import { toast, worded } from "./toast.js";

const LETTERS_IN_A_ROW = 40;
// Each open form, with its control and the title that it began with. One outlasts its drawer, with what was typed.
const opened = new Map();
let drawnQuery = location.search;
let inUse = null;

const fieldOf = (form) => form.elements[0];
const patternOf = (control) => one(`#form-${control.dataset.form} form`);
const isUntouched = (form) => fieldOf(form).value === opened.get(form).title && !opened.get(form).sending;

export function openForm(control) {
  const form = [...opened.keys()].find((other) => opened.get(other).control === control) ?? newForm(control);
  closeUntouched(form);
  fieldOf(form).focus({ preventScroll: true });
  fieldOf(form).select?.();
  form.scrollIntoView({ block: "nearest" });
}

function newForm(control) {
  const form = patternOf(control).cloneNode(true);
  const { title = "" } = requestOf(control);
  mark(form, "guest", true);
  if (title) {
    // The rows are for a browser that cannot fit a box to its text.
    Object.assign(fieldOf(form), { value: title, rows: Math.ceil(title.length / LETTERS_IN_A_ROW) });
    one(".primary", form).textContent = "Save";
  }
  opened.set(form, { control, title, sending: 0 });
  attach(form, control);
  return form;
}

function attach(form, control) {
  opened.get(form).control = control;
  mark(control, "asking", true);
  control.after(form);
}

function close(form) {
  const { control } = opened.get(form);
  const hadFocus = form.contains(document.activeElement);
  opened.delete(form);
  form.remove();
  mark(control, "asking", false);
  if (!hadFocus) return;
  const card = control.closest(".card");
  (card ? one("h3 a", card) : control).focus();
}

function closeUntouched(spared) {
  for (const form of opened.keys()) if (form !== spared && isUntouched(form)) close(form);
}

function showFault(form, message) {
  one(".fault", form).append(...message.split("\n").map(worded));
  form.scrollIntoView({ block: "nearest" });
}

/** The box is emptied at once, so that the next title can be typed while this one is on its way. */
async function addOne(form, request) {
  const [box, state] = [fieldOf(form), opened.get(form)];
  box.value = "";
  state.sending += 1;
  const answer = await edit(request, { tells: true });
  state.sending -= 1;
  if (answer.ok) {
    if (form.contains(document.activeElement)) form.scrollIntoView({ block: "nearest" });
  } else if (!form.isConnected) {
    toast(`“${request.title}” was not added`, { details: [answer.error], refused: true });
  } else if (box.value || state.sending) {
    // It stays until the form is closed, as it is now the only copy of that title.
    one(".fault", form).append(make("p", { className: "kept" }, `“${request.title}” was not added. ${answer.error}`));
  } else {
    box.value = request.title;
    showFault(form, answer.error);
  }
}

async function sendAndClose(form, request) {
  const state = opened.get(form);
  if (state.sending) return;
  if (state.title && isUntouched(form)) return close(form);
  state.sending += 1;
  await keepingFocus(state.control, async () => {
    const answer = await edit(request, { tells: true });
    state.sending -= 1;
    if (answer.ok && opened.has(form)) close(form);
    else if (!answer.ok && form.isConnected) showFault(form, answer.error);
    else if (!answer.ok) tellOfLoss(form, "Nothing was changed", answer.error);
    return answer;
  });
}

function tellOfLoss(form, headline, cause) {
  const typed = fieldOf(form).matches("textarea") && fieldOf(form).value;
  toast(headline, { details: [cause, typed && make("p", {}, `You had typed: ${typed}`)].filter(Boolean), refused: true });
}

on("submit", ".ask", (form, event) => {
  event.preventDefault();
  const request = requestOf(opened.get(form).control);
  for (const field of all("[name]", form)) request[field.name] = field.type === "checkbox" ? field.checked : field.value;
  for (const fault of all(".fault > :not(.kept)", form)) fault.remove();
  if (!request.action.startsWith("add")) return sendAndClose(form, request);
  fieldOf(form).focus({ preventScroll: true });
  addOne(form, request);
});

on("click", ".ask [data-close]", (button) => close(button.form));

// This listens ahead of the page's other keys, so that Escape closes the form and leaves the drawer open.
function hearKey(event) {
  const form = event.target.closest?.(".ask");
  if (!form || event.isComposing) return;
  if (event.key === "Escape") {
    event.stopPropagation();
    close(form);
  } else if (event.key === "Enter" && event.target.matches("textarea")) {
    event.preventDefault();
    if (!event.repeat) form.requestSubmit();
  }
}
document.addEventListener("keydown", hearKey, { capture: true });

// A form that is left untouched closes, but only after the click: closing moves what lies below it.
document.addEventListener("click", ({ target }) => target.closest(".ask, [data-form]") || closeUntouched());
document.addEventListener("keyup", ({ key, target }) => key === "Tab" && closeUntouched(target.closest(".ask")));
for (const type of ["focusin", "pointerdown"]) {
  document.addEventListener(type, ({ target }) => (inUse = target.closest?.(".ask")));
}

/** Keep a form with its control, which a redrawing may have replaced or changed. */
function keepUp(form, state) {
  const control = state.control.isConnected ? state.control : document.getElementById(state.control.id);
  if (!control) {
    if (state.sending) return;
    if (form !== inUse || drawnQuery !== location.search) return form.remove();
    if (!isUntouched(form)) tellOfLoss(form, "The plan has changed", "What you were editing is no longer there.");
    return close(form);
  }
  if (!form.isConnected || control !== state.control) attach(form, control);
  if (form === inUse && document.activeElement === document.body) fieldOf(form).focus({ preventScroll: true });
  const { title = "" } = requestOf(control);
  if (title !== state.title && !state.sending) showFault(form, `It has changed meanwhile, and now reads “${title}”.`);
  state.title = title;
  if (fieldOf(form).matches("select")) renewChoices(fieldOf(form), fieldOf(patternOf(control)));
}

/** The choice is kept by its words, since an id may have passed to another card. */
function renewChoices(select, fresh) {
  if (select.isEqualNode(fresh)) return;
  const chosen = select.selectedOptions[0]?.text;
  select.replaceChildren(...fresh.cloneNode(true).childNodes);
  select.value = [...select.options].find((option) => option.text === chosen)?.value ?? "";
}

document.addEventListener("drawn", () => {
  for (const [form, state] of opened) keepUp(form, state);
  drawnQuery = location.search;
});
