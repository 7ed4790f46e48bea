// What a redraw leaves alone: values that the server has not yet seen, open panels, the focus and
// the place on the page. Everything else, such as labels, options and figures, is the server's.
"use strict";

{
  const FIELDS = "input:not([type=hidden], [type=file]), select, textarea";

  const edited = new Map(); // when each field was last changed by hand, by its key
  let touched = null; // what was last tapped or typed in
  let redraw = null; // what to keep through the one that is under way

  const isTick = (field) => field.type === "checkbox" || field.type === "radio";
  const words = (text) => text.trim().split(/\s+/).join(" ");
  const fieldsIn = (root) => [...root.querySelectorAll(FIELDS)];

  // A redraw may turn one element into another, so a field is known by what it means.
  function keyOf(field) {
    const form = field.closest("form");
    const address = form?.getAttribute("action")?.split("?")[0];
    return JSON.stringify([form?.getAttribute("id"), address, field.name, isTick(field) ? field.value : field.id]);
  }

  // Typed values

  document.addEventListener("input", ({ target }) => {
    const changed = [touched = target];
    // Two ways to say one thing: the one touched last counts.
    const { clears } = target.dataset;
    for (const other of clears ? target.form.querySelectorAll(`[name=${clears}]`) : []) {
      other[isTick(other) ? "checked" : "value"] = "";
      changed.push(other);
    }
    for (const field of changed) edited.set(keyOf(field), performance.now());
  }, true);

  function unsentValues({ elt, verb, readAt }, xhr, answered) {
    // What was refused is not stored, so no later page would know of it.
    const taken = !isRefusal(xhr) && elt !== document.body;
    const seen = taken ? (verb === "post" && elt.closest("form")) || elt : null;
    const kept = new Map();
    for (const field of edited.size ? fieldsIn(document) : []) {
      const key = keyOf(field);
      if (!edited.has(key) || (seen?.contains(field) && edited.get(key) <= readAt)) continue;
      kept.set(key, isTick(field) ? field.checked : field.value);
      // This says what the typing was based on, so only the form's own reply renews it.
      const was = field.form?.querySelector("[name=was]");
      if (was && field.form !== answered) kept.set(keyOf(was), was.value);
    }
    for (const key of edited.keys()) if (!kept.has(key)) edited.delete(key);
    return kept;
  }

  function fill(field, value) {
    if (field.disabled) return;
    if (isTick(field)) field.checked = value;
    else if (field.matches("input")) field.setAttribute("value", value);
    else if (!field.options || [...field.options].some((each) => each.value === value)) field.value = value;
  }

  // The values go into the server's page before it is merged with the one that is shown.
  Idiomorph.defaults.callbacks.beforeNodeMorphed = (old, fresh) => {
    // A part with the same hash looks the same, unless a field in it has been changed.
    const part = old.dataset?.part;
    if (part && part === fresh.dataset.part && !old.querySelector(FIELDS)) return false;
    if (old.id === "page" && redraw.kept.size) {
      for (const field of fresh.querySelectorAll(`${FIELDS}, [name=was]`)) {
        if (redraw.kept.has(keyOf(field))) fill(field, redraw.kept.get(keyOf(field)));
      }
    }
    // The server trims text, and would take away the space before the next word.
    const typing = old === document.activeElement && old.matches("input, textarea") && !isTick(old);
    if (typing && old.type !== "file" && words(old.value) === words(fresh.value)) fill(fresh, old.value);
  };

  Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name, element, change) => {
    if (change !== "remove") return true;
    if (name === "open") {
      const { answered } = redraw;
      return "closes" in element.dataset && element.contains(answered) && !("stays" in answered.dataset);
    }
    return name !== "data-pending";
  };

  // The place on the page

  document.addEventListener("click", ({ target }) => (touched = target), true);

  function lineage(element) {
    return element ? [element, ...lineage(element.parentElement)] : [];
  }

  function isShown(element) {
    return element.isConnected && !element.closest("details:not([open]) > :not(summary)")
      && element.getClientRects().length > 0;
  }

  // Safari does not hold the page still when something above the screen grows.
  function landmarks(polled) {
    if (polled && !scrollY) return [];
    const box = touched?.closest("main") && touched.getBoundingClientRect();
    const inView = box && box.bottom > 0 && box.top < innerHeight;
    const from = inView ? touched : document.elementFromPoint(innerWidth / 2, innerHeight / 2);
    return lineage(from).filter((each) => each.matches("main [id]"))
      .map((element) => ({ element, top: element.getBoundingClientRect().top }));
  }

  function holdStill() {
    const mark = redraw.landmarks.find(({ element }) => isShown(element));
    const moved = mark ? mark.element.getBoundingClientRect().top - mark.top : 0;
    if (Math.abs(moved) >= 1) scrollBy(0, moved);
  }

  // The button is gone, so carry on from the nearest thing that is left.
  function focusNearby() {
    let near = redraw.around.find(isShown);
    if (near?.matches("details")) near = near.querySelector("summary");
    if (near?.tabIndex < 0) near.tabIndex = -1;
    near?.focus({ preventScroll: true });
  }

  document.addEventListener("htmx:beforeSwap", ({ detail: { shouldSwap, swapOverride, requestConfig, xhr } }) => {
    if (!shouldSwap || swapOverride === "none") return;
    if (requestConfig.boosted) edited.clear();
    const { elt } = requestConfig, answered = elt.matches("form") ? elt : null;
    redraw = {
      answered,
      template: document.getElementById("page").dataset.template,
      kept: unsentValues(requestConfig, xhr, answered),
      landmarks: landmarks("polls" in elt.dataset),
      around: lineage(answered?.parentElement),
    };
  });

  document.addEventListener("htmx:afterSettle", ({ target, detail: { xhr, pathInfo } }) => {
    if (!redraw || target.id === "toasts") return;
    const anotherPage = redraw.template !== document.getElementById("page").dataset.template;
    // It was led on, as from the page of something that is sold, and a reload must go there too.
    const { pathname } = new URL(xhr.responseURL);
    if (![location.pathname, pathInfo.requestPath.split("?")[0]].includes(pathname)) {
      history.replaceState({ htmx: true }, "", xhr.responseURL);
    }
    if (xhr.status === 422) {
      document.querySelector("main [data-refused]")?.focus();
    } else if (anotherPage || xhr.getResponseHeader("HX-Reswap")) {
      document.getElementById("main").focus({ preventScroll: true });
      scrollTo(0, 0);
    } else {
      holdStill();
      if (document.activeElement === document.body || !isShown(document.activeElement)) focusNearby();
    }
    redraw = null;
  });
}
