// Messages, the Back button and small comforts. Every page works without any script.
// The functions outside the block are for the scripts that load after this one.
"use strict";

function element(name, textContent, properties) {
  return Object.assign(document.createElement(name), { textContent }, properties);
}

function toast(text, kind, ...controls) {
  const box = element("div", "", { className: `toast ${kind}` });
  box.append(element("p", text), ...controls);
  document.getElementById("toasts").replaceChildren(box);
  fadeToasts();
}

function addToToast(text) {
  const told = document.querySelector(".toast p");
  if (told) told.append(` ${text}`);
  else toast(text, "error");
}

function isRefusal(xhr) {
  return xhr.status === 422 || xhr.responseText.includes('class="toast error"');
}

function fadeToasts() {
  const TOAST_MS = 9000;
  clearTimeout(fadeToasts.timer);
  fadeToasts.timer = setTimeout(() => {
    const toasts = document.getElementById("toasts");
    if (toasts.matches(":hover, :focus-within")) return fadeToasts();
    toasts.querySelectorAll(".toast:not(.error, .until-redrawn)").forEach((each) => each.remove());
  }, TOAST_MS);
}

{
  fadeToasts();

  // A laptop has room for what a phone keeps folded.
  function unfold() {
    if (!matchMedia("(min-width: 60rem)").matches) return;
    document.querySelectorAll("details[data-wide]").forEach((each) => (each.open = true));
  }

  unfold();

  // A few busy links (hx-boost) swap their page in, which spares a phone from starting afresh.
  // Both pages must use the same stylesheets, since a swap leaves the head alone.
  let shownPath = location.pathname;

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (!detail.boosted || !detail.shouldSwap) return;
    // Nothing of the old page is kept: not its open panels, and not its messages.
    detail.swapOverride = "outerHTML show:none";
    document.getElementById("toasts").replaceChildren();
    // htmx would send an event to each old element, which takes longer than drawing the new ones.
    document.getElementById("main").replaceChildren();
    // That takes the link out of the page, where it can no longer inherit hx-select.
    detail.selectOverride = "#page";
  });

  document.addEventListener("htmx:afterSwap", ({ detail }) => {
    shownPath = location.pathname;
    if (detail.boosted) unfold();
  });

  // Back shows the present. htmx sees to that only for the entries that it made itself.
  addEventListener("popstate", ({ state }) => state?.htmx || location.pathname === shownPath || location.reload());

  document.addEventListener("htmx:beforeSwap", ({ detail: { isError, requestConfig: { elt, tap } } }) => {
    if (isError || "polls" in elt.dataset) return;
    // These told of an earlier action, and by now only cover the page.
    const old = tap || elt.matches("form") ? ".toast" : ".toast.until-redrawn";
    document.querySelectorAll(old).forEach((each) => each.remove());
  });

  document.addEventListener("htmx:oobAfterSwap", fadeToasts);

  // Over plain HTTP, Safari keeps even a no-store page for Back, as it was when it was left.
  addEventListener("pagehide", ({ persisted }) => (document.body.hidden = persisted));
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

  document.addEventListener("click", async ({ target }) => {
    if (!target.closest("a, button")) target.closest(".toast")?.remove();
    for (const open of document.querySelectorAll("details.stat[open], details.why[open], details.menu[open]")) {
      if (!open.contains(target)) open.open = false;
    }
    if (target.closest("[data-prints]")) print();
    const copies = target.closest("[data-copies]")?.dataset.copies;
    if (!copies) return;
    const field = document.getElementById(copies);
    field.select();
    // The clipboard API needs HTTPS, which a laptop on a club's Wi-Fi does not have.
    const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false)
      || document.execCommand("copy");
    toast(copied ? "Copied." : "It is selected: copy it by hand.", "success");
  });
}
