// What this tab remembers of the views that it has shown, through a reload and a visit to another page.

const NAME = "stickies places";
const MOST = 200;

const stored = () => new Map(JSON.parse(sessionStorage.getItem(NAME)));
let places = stored();

export const recall = (name) => places.get(name);

export function keep(name, value) {
  places.delete(name);
  places.set(name, value);
  if (places.size > MOST) places.delete(places.keys().next().value);
}

/** Tell the other modules that what is shown is about to go. */
export const leaving = () => document.dispatchEvent(new Event("leaving"));

addEventListener("pagehide", () => {
  leaving();
  sessionStorage.setItem(NAME, JSON.stringify([...places]));
});
addEventListener("pageshow", ({ persisted }) => persisted && (places = stored()));
