// Spares the server from sending again what the page already shows: see `{% part %}`.
"use strict";

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.boosted) return;
  // A form that is sent needs a fresh key, even if it will look the same.
  (detail.tap?.form ?? detail.elt).closest("[data-part]")?.removeAttribute("data-part");
  const shown = [...document.querySelectorAll("[data-part]")];
  detail.headers["X-Parts"] = shown.map((each) => each.dataset.part).join(" ");
});

// Requests go one at a time, so no other reply has changed the page meanwhile.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const shown = (_, hash) => document.querySelector(`[data-part="${hash}"]`).outerHTML;
  detail.serverResponse = detail.serverResponse.replace(/<!--part (\w+)-->/g, shown);
});
