// Every page works without this file. It keeps typed text, focus and open panels across
// HTMX swaps, and says so when a request fails.
"use strict";

const DOUBLE_TAP_MS = 500;
const TOAST_MS = 9000;
const READING_MS = 2000;
const LEAVING_MS = 5000;

const typedIn = new WeakSet(); // forms that hold something not yet saved
const disputed = new WeakMap(); // when a draft was found to be changed by somebody else
let answered = null; // the form whose reply is being swapped in
let lastTap = { sends: "", at: 0 };
let overtaken = false; // a tap waits behind a poll, which must not redraw what was tapped
let heading = null; // the page's own, as a reply came in
let toastTimer;

document.documentElement.classList.add("js");

function toast(text, kind, link) {
  const box = document.createElement("div");
  box.className = `toast ${kind}`;
  box.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (link) box.append(Object.assign(document.createElement("a"), link));
  document.getElementById("toasts").replaceChildren(box);
  fadeToasts();
}

function fadeToasts() {
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => {
    const toasts = document.getElementById("toasts");
    if (toasts.matches(":hover, :focus-within")) return fadeToasts();
    toasts.querySelectorAll(".toast:not(.error)").forEach((each) => each.remove());
  }, TOAST_MS);
}

// Swaps

Idiomorph.defaults.callbacks.beforeNodeMorphed = (old) => {
  if (!old.form || !typedIn.has(old.form) || old.matches("button, fieldset")) return true;
  // These two say what the typing was based on, so only the form's own reply renews them.
  return old.type === "hidden" && (old.form === answered || !["was", "once"].includes(old.name));
};

Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name, element, change) =>
  !(name === "open" && change === "remove" && !(answered && "closes" in element.dataset
    && element.contains(answered)));

document.addEventListener("input", (event) => {
  const { form, dataset } = event.target;
  if (form) typedIn.add(form);
  // Two ways to say one thing: the one touched last counts.
  for (const other of dataset.clears ? form.querySelectorAll(`[name=${dataset.clears}]`) : []) {
    if (other.type === "radio") other.checked = false;
    else other.value = "";
  }
}, true);

document.addEventListener("htmx:configRequest", ({ detail }) => {
  // Signing in from another tab renews the token that this page was drawn with.
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/);
  if (token && detail.verb === "post") detail.parameters.csrfmiddlewaretoken = token[1];
  // A request that had to queue forgets which button sent it.
  const [name, value] = detail.triggeringEvent?.pressed ?? [];
  if (name) detail.parameters[name] = value;
});

document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  // A glance only looks at what is typed so far, and saves nothing.
  const form = "glances" in detail.elt.dataset ? null : detail.elt.closest("form");
  detail.xhr.form = form;
  detail.xhr.wasTypedIn = form && typedIn.delete(form);
});

function keepTyping(xhr) {
  if (xhr.wasTypedIn) typedIn.add(xhr.form);
}

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (overtaken && "polls" in detail.requestConfig.elt.dataset) detail.shouldSwap = false;
  overtaken = false;
  answered = detail.xhr.form;
  heading = document.querySelector("h1")?.textContent;
  // A refusal in a toast comes with a fresh page, which knows nothing of what was typed.
  if (/class="toast error"/.test(detail.xhr.responseText)) {
    keepTyping(detail.xhr);
    if (answered && "asksFirst" in answered.dataset) disputed.set(answered, performance.now());
  } else if (answered) {
    disputed.delete(answered);
    // These told of an earlier action, and by now only cover the page. HTMX still needs its form.
    for (const each of document.querySelectorAll(".toast")) if (!each.contains(answered)) each.remove();
  }
});

function isShown(element) {
  return element.isConnected && !element.closest("details:not([open]) > :not(summary)");
}

document.addEventListener("htmx:afterSettle", ({ detail }) => {
  // On a slow phone, the second half of a double tap waits for the page to be redrawn.
  if (answered) lastTap.at = performance.now();
  fadeToasts();
  if (detail.xhr?.status === 422) document.querySelector("main [data-refused]")?.focus();
  else if (answered && heading !== document.querySelector("h1")?.textContent) {
    // The reply is another page, such as a preview, so start at its top.
    document.getElementById("main").focus({ preventScroll: true });
    scrollTo(0, 0);
  } else if (answered && (document.activeElement === document.body || !isShown(document.activeElement))) {
    // The button is gone, so carry on from the nearest thing that is left.
    let near = detail.xhr.near?.find(isShown);
    if (near?.matches("details")) near = near.querySelector("summary");
    if (near?.tabIndex < 0) near.tabIndex = -1;
    near?.focus({ preventScroll: true });
  }
});

document.addEventListener("htmx:beforeSend", ({ detail }) => {
  detail.xhr.near = [];
  for (let each = detail.elt.parentElement; each; each = each.parentElement) {
    detail.xhr.near.push(each);
  }
});

// A reply can arrive between the two halves of a double tap, and bring a fresh key with it.
document.addEventListener("submit", (event) => {
  const form = event.target;
  event.pressed = [event.submitter?.name, event.submitter?.value];
  overtaken = Boolean(document.querySelector("[data-polls].htmx-request"));
  if ("repeats" in form.dataset || !form.hasAttribute("hx-post")) return;
  const values = new FormData(form, event.submitter);
  for (const name of ["once", "csrfmiddlewaretoken"]) values.delete(name);
  const sends = `${form.getAttribute("action")}?${new URLSearchParams(values)}`;
  const soon = event.timeStamp - lastTap.at < DOUBLE_TAP_MS || form.matches(".htmx-request");
  if (soon && sends === lastTap.sends) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    lastTap = { sends, at: event.timeStamp };
  }
}, true);

// Failures

const FAILURES = {
  401: "You are signed out, so that was not saved. Sign in, then try again here.",
  403: "That was not saved: you may not do that, or the page has gone stale.",
  404: "That was not saved: it is no longer there.",
};

function failureOf({ xhr, requestConfig }) {
  const told = xhr.getResponseHeader("X-Setback");
  if (told) return told;
  // A proxy answers 502 to 504 for a server that is away.
  const away = [0, 502, 503, 504].includes(xhr.status);
  const why = away ? "The server cannot be reached" : "The server failed";
  if (!xhr.form || requestConfig.verb !== "post") {
    if (away || xhr.status >= 500) return `${why}, so this page is not up to date.`;
  }
  // Only the reply may have been lost, and then another try says "Already done".
  return FAILURES[xhr.status] ?? `${why}, so that was not saved, as far as this page can tell. `
    + "What you typed is kept, and trying again is safe.";
}

function failed({ detail }) {
  // It may have arrived all the same, so the form keeps its key for another try.
  if (detail.xhr.form) typedIn.add(detail.xhr.form);
  if ("polls" in detail.elt.dataset) return document.documentElement.classList.add("offline");
  const signIn = { href: document.body.dataset.signIn, target: "_blank", textContent: "Sign in" };
  toast(failureOf(detail), "error", detail.xhr.status === 401 && signIn);
  // The page still shows what went with the old choice, such as another buyer's shelves.
  for (const option of detail.elt.querySelectorAll("[data-reverts] option")) option.selected = option.defaultSelected;
  // On a phone the toast may cover the very button, so it brings one of its own.
  const pressed = detail.requestConfig.triggeringEvent?.submitter;
  if (!pressed || detail.xhr.status in FAILURES) return;
  const again = Object.assign(document.createElement("button"), { className: "quiet", textContent: "Try again" });
  again.addEventListener("click", () => (pressed.isConnected ? pressed.click() : again.remove()));
  document.querySelector("#toasts .toast").append(again);
}

for (const name of ["responseError", "sendError", "timeout"]) {
  document.addEventListener(`htmx:${name}`, failed);
}

// An account's forms load a new page, and the browser's own error page would lose what was typed.
document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!form.matches("[method=post]:not([hx-post], .htmx-request)")) return;
  event.preventDefault();
  form.classList.add("htmx-request");
  const reached = await fetch("/healthz").then(({ status }) => ![502, 504].includes(status), () => false);
  if (reached) form.requestSubmit(submitter);
  else toast("The server cannot be reached, so that was not saved. What you typed is kept.", "error");
  setTimeout(() => form.classList.remove("htmx-request"), reached ? LEAVING_MS : 0);
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful) document.documentElement.classList.remove("offline");
});

// A poll waits for its turn, and never queues up behind a slow or absent server.
document.addEventListener("htmx:confirm", (event) => {
  const polls = "polls" in event.detail.elt.dataset;
  if (polls && (document.hidden || document.querySelector(".htmx-request"))) event.preventDefault();
  // Another's text is replaced only by a tap made after there was time to read the warning.
  const { elt, triggeringEvent: cause } = event.detail;
  if (!disputed.has(elt)) return;
  if (cause.type === "input" || cause.timeStamp < disputed.get(elt) + READING_MS) event.preventDefault();
});

// A phone that wakes or finds the network again asks at once.
for (const [source, name] of [[document, "visibilitychange"], [window, "online"]]) {
  source.addEventListener(name, () => {
    document.querySelectorAll("[data-polls]").forEach((each) => htmx.trigger(each, "wake"));
  });
}

// Small comforts

document.addEventListener("click", async ({ target }) => {
  if (target.closest(".toast") && !target.closest("a, button")) target.closest(".toast").remove();
  for (const open of document.querySelectorAll("details.stat[open], details.why[open]")) {
    if (!open.contains(target)) open.open = false;
  }
  const copies = target.closest("[data-copies]")?.dataset.copies;
  if (!copies) return;
  const field = document.getElementById(copies);
  field.select();
  // The clipboard API needs HTTPS, which a laptop on a club's Wi-Fi does not have.
  const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false)
    || document.execCommand("copy");
  toast(copied ? "Copied." : "It is selected: copy it by hand.", "success");
});

fadeToasts();
