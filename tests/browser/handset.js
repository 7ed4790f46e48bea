// What handsets.py asks of a page. Each function gives null until the page is ready for it.
({
  atRest() {
    const busy = document.querySelector(".htmx-request, [data-pending]");
    return (document.readyState === "complete" && !document.body.hidden && !busy) || null;
  },

  // The middle of the first control with this name, scrolled into view.
  spotOf(pattern, within) {
    const nameOf = (each) => each.getAttribute("aria-label") ?? (each.labels?.[0] ?? each).textContent;
    const controls = "a, button, summary, label:has(input), input:not([type=radio], [type=checkbox]), textarea";
    const control = [...document.querySelectorAll(`${within} :is(${controls})`)].find((each) =>
      each.checkVisibility() && !each.disabled && new RegExp(pattern).test(nameOf(each).trim()));
    if (!control) return null;
    const middle = () => {
      const box = control.getClientRects()[0], spot = [box.left + box.width / 2, box.top + box.height / 2];
      return control.contains(document.elementFromPoint(...spot)) ? spot.map(Math.round) : null;
    };
    if (!middle()) control.scrollIntoView({ block: "center" });
    return middle();
  },

  shows: (text) => document.body.textContent.replace(/\s+/g, " ").includes(text) || null,
  text: () => `${location.href}\n${document.body.innerText}`,
  valueOf: (id) => document.getElementById(id)?.value,
  mark: () => (window.wasLeft = true),
  isNew: () => !window.wasLeft || null,
})
