// Keeps a page current: while <main> has data-refresh, it fetches the page again
// and swaps in each data-live part that has changed. The pages work without it.
"use strict";

const shortestPause = 1000;
const pauseAfterFailure = 5000;
const shown = new Map([...document.querySelectorAll("[data-live]")].map((part) => [part.id, part.innerHTML]));

let pressing = false;
addEventListener("pointerdown", () => (pressing = true));
addEventListener("pointerup", () => (pressing = false));
addEventListener("pointercancel", () => (pressing = false));
addEventListener("contextmenu", () => (pressing = false));

// A swap would lose a click, what is being typed, or a selection.
function inUse(part) {
  const typing = document.activeElement.matches("input") && part.contains(document.activeElement);
  return pressing || typing || (!getSelection().isCollapsed && getSelection().containsNode(part, true));
}

function swap(part, html) {
  const stops = () => [...part.querySelectorAll("a, button, .scroll")];
  const focused = stops().indexOf(document.activeElement);
  const offsets = [...part.querySelectorAll(".scroll")].map((box) => box.scrollLeft);
  const label = document.activeElement.matches("button") && document.activeElement.textContent;
  part.innerHTML = html;
  shown.set(part.id, html);
  part.querySelectorAll(".scroll").forEach((box, i) => (box.scrollLeft = offsets[i] ?? 0));
  // Focus must not pass from one button to another that does something else.
  const successor = stops()[focused];
  if (successor && (!label || successor.textContent === label)) successor.focus({ preventScroll: true });
}

// refresh reports whether there is more to come.
async function refresh() {
  const response = await fetch(location.href);
  const ending = { 401: "logged-out", 404: "deleted" }[response.status];
  if (ending) {
    document.getElementById(ending).hidden = false;
    document.querySelectorAll("main form[method=post] button").forEach((button) => (button.disabled = true));
    return false;
  }
  if (!response.ok) throw new Error(response.statusText);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  let more = fresh.querySelector("main[data-refresh]") !== null;
  for (const { id, innerHTML } of fresh.querySelectorAll("[data-live]")) {
    const part = document.getElementById(id);
    if (!part || shown.get(id) === innerHTML) continue;
    if (inUse(part)) more = true;
    else swap(part, innerHTML);
  }
  return more;
}

async function follow() {
  const stale = document.getElementById("stale");
  for (let more = true, pause = shortestPause; more; ) {
    await new Promise((wake) => setTimeout(wake, pause));
    if (document.hidden) continue;
    const began = performance.now();
    try {
      more = await refresh();
      stale.hidden = true;
      // Watching a large batch must not slow it down.
      pause = Math.max(shortestPause, 5 * (performance.now() - began));
    } catch {
      stale.hidden = false;
      pause = pauseAfterFailure;
    }
  }
}

// After Back, a browser shows the old table with the fields as they were last edited. A form that is
// submitted again from there is meant as a new batch.
addEventListener("pageshow", (event) => {
  if (!event.persisted) return;
  document.querySelectorAll("form[autocomplete=off]").forEach((form) => form.reset());
  document.querySelectorAll("[name=once]").forEach((field) => (field.value += "+"));
});

if (document.querySelector("main[data-refresh]")) follow();
