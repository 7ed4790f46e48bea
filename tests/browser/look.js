// What test_every_page.py asks of a page.
window.look = {
  swapIn(html) {
    const fresh = new DOMParser().parseFromString(html, "text/html");
    document.title = fresh.title;
    document.body.replaceWith(fresh.body);
    scrollTo(0, 0);
  },

  // Opens every panel. Gives the page's width, what sticks out, and the kinds of markup in it.
  async measure() {
    const html = document.documentElement;
    html.getBoundingClientRect(); // asks for any font that the text needs
    await document.fonts.ready;
    const closed = html.scrollWidth;
    // A number's working floats over its neighbours, and only one is ever open.
    for (const each of document.querySelectorAll("details:not(.stat, .why)")) each.open = true;
    const all = [...document.body.querySelectorAll("*:not(svg *)")];
    html.classList.remove("js");
    const scriptless = html.scrollWidth;
    html.classList.add("js");
    const width = Math.max(closed, scriptless, html.scrollWidth);
    const out = width > html.clientWidth
      && all.findLast((each) => each.getBoundingClientRect().left + each.scrollWidth > width - 2);
    const kind = (each) => `${each.tagName}.${each.getAttribute("class")}[${each.getAttributeNames()}]`;
    const parts = new Set(all.map((each) => `${kind(each.parentElement)} ${kind(each)}`));
    return [width, out?.outerHTML?.slice(0, 200), [...parts]];
  },

  // An iPhone zooms in on these.
  smallFields() {
    const fields = document.querySelectorAll("input:not([type=hidden]), select, textarea");
    return [...fields].filter((each) => parseFloat(getComputedStyle(each).fontSize) < 16).map((each) => each.name);
  },

  // The dark theme changes colours alone.
  async faults({ dark } = {}) {
    const only = dark ? { runOnly: ["color-contrast", "link-in-text-block"] } : {};
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false, ...only });
    return violations.map(({ id, nodes }) => `${id}${dark ? " in the dark" : ""} ${nodes[0].html}`);
  },
};
