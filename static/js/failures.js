// Says why a request failed, and what became of it.
"use strict";

{
  const LEAVING_MS = 5000;
  const AWAY = "The server cannot be reached";
  // Causes that another try would meet again.
  const LASTING = {
    400: "The server refused the request",
    401: "You are signed out",
    403: "You may not do that, or the page has gone stale",
    404: "It has been deleted, or you are no longer in its campaign",
    413: "That is too large for the server",
  };

  const warning = document.getElementById("not-updating");

  function causeOf({ status }) {
    // A proxy answers 502 to 504 for a server that is away.
    if ([0, 502, 503, 504].includes(status)) return AWAY;
    if (status < 300) return "Something other than Trailboss answered, such as the Wi-Fi's sign-in page";
    if (status === 429) return "There have been too many tries";
    return LASTING[status] ?? "The server failed";
  }

  function outcomeOf({ status }, verb) {
    if (verb !== "post") return "so this page is not up to date.";
    if (status === 401) return "so that was not saved. Sign in, then try again here.";
    if (status in LASTING) return "so that was not saved.";
    // Only the reply may have been lost, and then another try says "Already done".
    return "so that was not saved, as far as this page can tell. What you typed is kept, and trying again is safe.";
  }

  function remedies({ status }, pressed) {
    // In another tab, so that this one keeps what was typed.
    if (status === 401) return [element("a", "Sign in", { href: document.body.dataset.signIn, target: "_blank" })];
    if (!pressed || status in LASTING) return [];
    // On a phone the toast may cover the very button, so it brings one of its own.
    const again = element("button", "Try again", { className: "quiet" });
    again.addEventListener("click", () => {
      const { form, submitter, verb, path } = pressed;
      const stands = submitter.isConnected && submitter.form === form && form.getAttribute(`hx-${verb}`) === path;
      if (stands) form.dispatchEvent(new SubmitEvent("submit", { submitter, bubbles: true, cancelable: true }));
      else toast("The page has changed since. See whether it shows that as done.", "error");
    });
    return [again];
  }

  function failed({ detail: { xhr, outdated, requestConfig: { elt, verb, tap } } }) {
    const told = xhr.getResponseHeader("X-Error-Message") ?? `${causeOf(xhr)}, ${outcomeOf(xhr, verb)}`;
    if ("polls" in elt.dataset) {
      if (!outdated) warn(xhr.status in LASTING ? told : `${told} It catches up by itself when it can.`, remedies(xhr));
      return;
    }
    // The server's own page says best why a link cannot be followed.
    if (elt.matches("a") && causeOf(xhr) !== AWAY) return location.assign(elt.href);
    toast(told, verb === "post" ? "error" : "error until-redrawn", ...remedies(xhr, tap?.submitter && tap));
    // The page still shows what went with the old choice, such as another buyer's shelves.
    for (const option of elt.querySelectorAll("[data-reverts] option")) option.selected = option.defaultSelected;
  }

  function warn(text, links) {
    // A screen reader would read it out again at every poll.
    if (warning.firstChild?.textContent !== text) warning.replaceChildren(element("p", text), ...links);
  }

  for (const name of ["responseError", "sendError", "timeout"]) {
    document.addEventListener(`htmx:${name}`, failed);
  }

  // A reply without the part that it is to replace would blank the screen.
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const mark = detail.target.id === "page" ? 'hx-target="#page"' : `id="${detail.target.id}"`;
    if (detail.shouldSwap && !detail.serverResponse.includes(mark)) {
      Object.assign(detail, { shouldSwap: false, isError: true });
    }
  }, true);

  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.successful) warning.replaceChildren();
  });

  // Uploads

  function refusesFile(field) {
    const tooBig = field.files[0]?.size > Number(field.dataset.limit);
    if (tooBig) toast(field.dataset.tooBig, "error");
    return tooBig;
  }

  document.addEventListener("change", ({ target }) => {
    if (target.matches("[data-limit]") && !refusesFile(target)) document.querySelector(".toast.error")?.remove();
  });

  document.addEventListener("submit", (event) => {
    if (![...event.target.querySelectorAll("[data-limit]")].some(refusesFile)) return;
    event.preventDefault();
    event.stopPropagation();
  }, true);

  document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
    if (!requestConfig.uploads) return;
    xhr.upload.addEventListener("progress", ({ loaded, total }) => {
      const tenths = Math.floor(10 * loaded / total);
      toast(tenths < 10 ? `Sending the file: ${10 * tenths}%.` : "The file is sent, and is being read.", "until-redrawn");
    });
  });

  // An account's forms load a new page, and the browser's own error page would lose what was typed.
  document.addEventListener("submit", async (event) => {
    const form = event.target;
    if (!form.matches("[method=post]:not([hx-post])")) return;
    event.preventDefault();
    if (form.matches(".htmx-request")) return;
    form.classList.add("htmx-request");
    const reached = await fetch("/healthz").then(({ status }) => ![502, 504].includes(status), () => false);
    if (reached) form.submit();
    else toast(`${AWAY}, so that was not saved. What you typed is kept.`, "error");
    setTimeout(() => form.classList.remove("htmx-request"), reached ? LEAVING_MS : 0);
  });
}
