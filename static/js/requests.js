// Sends a page's requests one at a time, and each tap with the values that it was made on.
// htmx's own queue reads a form when its turn comes, by when a redraw may have changed it.
//
// A tap is a submitted form. The other scripts find it in `requestConfig.tap`.
"use strict";

{
  const POLL_TIMEOUT_MS = 10000;
  const READING_MS = 2000;
  const LEAVING_MS = 5000;

  const queue = []; // the first is on its way
  const unanswered = new Map(); // the keys of taps that may have arrived, by what they sent
  const disputed = new WeakMap(); // when a draft was found to be changed by somebody else
  let issuing = null; // the request that is being handed to htmx
  let poll = null; // the one that is on its way
  let count = 0;

  const isPoll = (element) => "polls" in element.dataset;

  // A reply that leads where a boosted link does, as from an attack to its table, follows that link.
  function linkOnward(xhr) {
    const onward = xhr.getResponseHeader("HX-Redirect");
    return [...document.querySelectorAll("a[hx-boost]")].find((each) => each.getAttribute("href") === onward);
  }

  function tapOf({ elt: form, verb, path, triggeringEvent: { submitter } }) {
    const values = new FormData(form);
    if (submitter?.name) values.set(submitter.name, submitter.value);
    const meant = [...values].filter(([name]) => !["once", "csrfmiddlewaretoken"].includes(name));
    const sends = JSON.stringify([path, meant.map(([name, value]) => [name, value.name ?? value])]);
    return { form, verb, path, submitter, values, sends, at: performance.now() };
  }

  function queueTap(tap) {
    const { form, values, sends } = tap;
    if (!("repeats" in form.dataset) && queue.some((each) => each.tap?.sends === sends)) return;
    if (unanswered.has(sends)) {
      values.set("once", unanswered.get(sends));
      unanswered.delete(sends);
    } else if (values.has("once") && queue.some((each) => each.elt === form)) {
      // The form's key is being spent on the request before this one.
      values.set("once", `${values.get("once")}.${++count}`);
    }
    tap.submitter?.toggleAttribute("data-pending", true);
    add({ elt: form, tap, issue: () => send(tap) });
  }

  function send({ form, verb, path }) {
    const stands = form.matches("body #page form") && form.getAttribute(`hx-${verb}`) === path;
    // A failure also comes as an event, and failures.js tells of that.
    htmx.ajax(verb, path, { source: stands ? form : document.body }).catch(() => {});
  }

  function add(request) {
    if (queue.push(request) === 1) start(request);
  }

  function start(request) {
    // What that poll would show is older than what this request will.
    if (poll) poll.outdated = true;
    issuing = request;
    request.issue();
    issuing = null;
    if (!request.sent) finish();
  }

  function remove(request) {
    queue.splice(queue.indexOf(request), 1);
    request.tap?.submitter?.removeAttribute("data-pending");
  }

  function finish() {
    remove(queue[0]);
    if (queue.length) start(queue[0]);
  }

  function ended({ xhr, successful, requestConfig: { elt, tap, verb } }) {
    const waiting = queue.slice(1).filter((each) => each.tap);
    // Nothing more is sent from a page that is being left, unless it turns out to stay.
    const link = linkOnward(xhr);
    if (link || elt.matches("a")) {
      [...queue].forEach(remove);
      return link?.click();
    }
    if (xhr.getResponseHeader("HX-Redirect")) return setTimeout(() => [...queue].forEach(remove), LEAVING_MS);
    if (!successful && tap?.values.has("once")) unanswered.set(tap.sends, tap.values.get("once"));
    if (successful && isRefusal(xhr) && "asksFirst" in elt.dataset) disputed.set(elt, performance.now());
    if (!successful || isRefusal(xhr) || xhr.getResponseHeader("HX-Reswap")) {
      // Their replies would take this one away before it was read.
      waiting.forEach(remove);
      if (waiting.length) addToToast("What you tapped next was not sent.");
    } else if (verb === "post") {
      disputed.delete(elt);
      unanswered.clear();
      // A person's own change is no surprise to their next tap on the same form.
      const was = elt.elements?.was;
      for (const next of waiting) if (was && next.elt === elt) next.tap.values.set("was", was.value);
    }
    finish();
  }

  document.addEventListener("htmx:confirm", (event) => {
    if (issuing) return;
    const { elt, triggeringEvent: cause, issueRequest } = event.detail;
    if (isPoll(elt)) {
      if (document.hidden || poll || queue.length) event.preventDefault();
      return;
    }
    event.preventDefault();
    // Leaving never waits for a slow reply. And where a redraw has turned a boosted link into a
    // plain one, htmx still listens to it, and would go to the old address.
    if (elt.matches("a") && (queue.length || !elt.hasAttribute("hx-boost"))) return location.assign(elt.href);
    const tapped = cause?.type === "submit";
    // Another's text is replaced only by a tap made after there was time to read the warning.
    if (disputed.has(elt) && !(tapped && cause.timeStamp > disputed.get(elt) + READING_MS)) return;
    if (tapped) queueTap(tapOf(event.detail));
    // Typing is read when its turn comes, so one place in the queue serves for all of it.
    else if (!queue.slice(1).some((each) => each.elt === elt && !each.tap)) {
      add({ elt, issue: () => disputed.has(elt) || issueRequest(true) });
    }
  });

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    const tap = issuing?.tap;
    if (tap) Object.assign(detail, { tap, parameters: tap.values });
    detail.readAt = tap?.at ?? performance.now();
    const values = tap?.values ?? detail.formData;
    // Signing in from another tab renews the token that this page was drawn with.
    const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/);
    if (token && detail.verb === "post") values.set("csrfmiddlewaretoken", token[1]);
    if (isPoll(detail.elt)) detail.timeout = POLL_TIMEOUT_MS;
    detail.uploads = [...values.values()].some((value) => value.size);
    if (detail.uploads) detail.timeout = 0;
  });

  document.addEventListener("htmx:beforeSend", ({ detail }) => {
    if (issuing) issuing.sent = true;
    else poll = detail;
    detail.xhr.addEventListener("loadend", () => (detail === poll ? (poll = null) : ended(detail)));
  });

  document.addEventListener("htmx:beforeOnLoad", (event) => {
    const { outdated, xhr, requestConfig } = event.detail;
    if (outdated || (!isPoll(requestConfig.elt) && linkOnward(xhr))) event.preventDefault();
  });

  // A phone that wakes or finds the network again asks at once.
  for (const [source, name] of [[document, "visibilitychange"], [window, "online"]]) {
    source.addEventListener(name, () => {
      document.querySelectorAll("[data-polls]").forEach((each) => htmx.trigger(each, "wake"));
    });
  }
}
