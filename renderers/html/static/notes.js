// Adding, editing, dismissing and restoring notes.

import { all, on, one, onPress } from "./dom.js";
import { go } from "./navigation.js";
import { counted, picked } from "./picking.js";
import { address, post, refresh } from "./page.js";
import { refusal, toast } from "./toast.js";
import { focusWithin } from "./undoing.js";

const FORMS = "#page .composer";
const filled = new WeakSet();
let unedited = {};

const idOf = (element) => element.closest("[data-id]").dataset.id;

// A half-written note outlasts its drawer and its page, until the tab is closed.
const draftName = (form) => `fields ${one("#page").dataset.project} ${form.id}`;
const keepDraft = (form) => sessionStorage.setItem(draftName(form), JSON.stringify([...new FormData(form)]));

function fillDraft(form) {
  filled.add(form);
  for (const [name, value] of JSON.parse(sessionStorage.getItem(draftName(form))) ?? []) {
    const field = form.elements[name];
    if (field.type === "checkbox") field.checked = true;
    else if (field.type !== "hidden") field.value = value;
  }
}

/** Empty a form for the next note, but for what was typed while the last one was on its way. */
function startAfresh(form, sent) {
  const box = form.elements.content;
  const since = box.value.startsWith(sent) ? box.value.slice(sent.length) : box.value;
  form.reset();
  box.value = since;
  keepDraft(form);
}

on("submit", "form[data-post]", async (form, event) => {
  event.preventDefault();
  const button = one(".primary", form);
  if (button.disabled) return;
  const isEdit = form.dataset.post === "edit";
  // An edit sends only what was changed, so that a due date keeps its seconds and a tag its commas.
  const body = Object.fromEntries([...new FormData(form)].filter(([name, value]) => !isEdit || value !== unedited[name]));
  if ("tags" in body) body.tags = body.tags.split(",");
  const sent = form.elements.content.value;
  button.disabled = true;
  const answer = await post(form.dataset.post, body);
  button.disabled = false;
  one(".fault", form).textContent = answer.error ?? "";
  if (!answer.ok) return;
  form.closest("dialog")?.close();
  if (!isEdit) startAfresh(form, sent);
  const details = [...(answer.redacted ? ["A secret in it was replaced by [REDACTED]."] : []), ...answer.warnings];
  toast(isEdit ? "Saved the note" : "Added the note", { details });
  // A search, or the list of closed notes, would hide the new one.
  const query = new URL(location.href).searchParams;
  const isHidden = form.id === "new" && (query.has("q") || query.get("show") === "closed");
  if (isHidden) go(address({ q: "", show: query.get("show") === "all" ? "all" : "" }));
  else refresh();
});

on("keydown", ".composer textarea", (box, event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  box.form.requestSubmit();
});

on("input", FORMS, keepDraft);

on("click", "[data-edit]", (button) => {
  const form = one("#editor form");
  unedited = JSON.parse(button.dataset.edit);
  for (const [name, value] of Object.entries({ ...unedited, id: idOf(button) })) form.elements[name].value = value;
  one(".fault", form).textContent = "";
  one("#editor").showModal();
});

on("click", "[data-annotate]", (button) => {
  const form = one("#annotator form");
  form.elements.tags.value = button.dataset.annotate;
  one(".subject", form).textContent = button.dataset.name;
  one(".fault", form).textContent = "";
  one("#annotator").showModal();
});

on("click", "[data-cancel]", (button) => button.closest("dialog").close());

async function dismiss(ids) {
  const answer = await post("dismiss-bulk", { ids });
  if (answer.ok) {
    const { dismissed, restorable, warnings } = answer;
    const final = restorable.length < dismissed ? ["A note that is committed to the repository cannot be restored."] : [];
    const undo = restorable.length > 0 && (() => bringBack(restorable));
    toast(dismissed ? `Dismissed ${counted(dismissed)}` : "Already dismissed", { details: [...final, ...warnings], undo });
  } else refusal("Nothing was dismissed", answer);
  return answer.ok;
}

async function restore(ids) {
  const answer = await post("restore", { ids });
  if (answer.ok) {
    const { restored, warnings } = answer;
    const others = restored && restored < ids.length ? [`${counted(ids.length - restored)} had been restored already.`] : [];
    toast(restored ? `Restored ${counted(restored)}` : "Already restored", { details: [...others, ...warnings] });
  } else refusal("Nothing was restored", answer);
  return answer.ok;
}

async function bringBack(ids) {
  await restore(ids);
  await refresh();
  if (document.activeElement.closest(".ask, .composer")) return;
  const notes = all(one(".drawer") ? ".drawer [data-id]" : "[data-id]").filter((note) => ids.includes(note.dataset.id));
  if (notes.length || document.activeElement === document.body) focusWithin(...notes.map((note) => one("header, .row", note)), one("#main"));
}

/** Dismiss or restore a button's note. The focus would go with it, so it passes to the note beside it. */
async function takeAway(button, act) {
  const note = button.closest("[data-id]");
  const beside = note.nextElementSibling ?? note.previousElementSibling;
  await act([idOf(button)]);
  await refresh();
  if (beside && !note.isConnected && document.activeElement.matches("body, .drawer .body")) {
    one("[data-dismiss], [data-restore]", beside)?.focus({ preventScroll: true });
  }
}

async function takePicked(act) {
  if (await act([...picked])) picked.clear();
  await refresh();
}

onPress("[data-dismiss]", (button) => takeAway(button, dismiss));
onPress("[data-restore]", (button) => takeAway(button, restore));
onPress("#dismiss-picked", () => takePicked(dismiss));
onPress("#restore-picked", () => takePicked(restore));

document.addEventListener("drawn", () => {
  for (const form of all(FORMS)) if (!filled.has(form)) fillDraft(form);
});
