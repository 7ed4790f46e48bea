// Pans and zooms the map, and turns a tap into the name of a hex.
// A gesture only slides the drawn sheet, which is cheap; the SVG is redrawn when it pauses.
"use strict";

(() => {
  // A swap can bring the script again.
  if (window.mapIsLive) return;
  window.mapIsLive = true;

  const HEX = 20, ROW = 17.32, TOP = 11.55;
  const CLOSEST = 5, OPENING = 1.45; // pixels to a unit
  const TAP_SLOP = 7, TOWN_REACH = 14, REST_MS = 140;
  const SHEET = 1.6; // times the window, as the stylesheet has it

  let atlas, pane, sheet, svg, columns, rows, width, height;
  let key, view, drawn; // a view is its centre, and `k` pixels to a unit
  let size = { w: 0, h: 0 }, aimed = null, dragged = false, resting;
  const fingers = new Map();
  const resizes = new ResizeObserver(() => pane.isConnected && attach());

  const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
  const part = (name) => atlas.querySelector(`.${name}`);
  const picker = () => document.getElementById(atlas.dataset.picks);
  const collector = () =>
    document.getElementById(document.querySelector("[data-collects][open]")?.dataset.collects);

  // Hexes

  const letters = (column) =>
    (column > 25 ? letters(Math.floor(column / 26) - 1) : "") + String.fromCharCode(65 + column % 26);
  const codeOf = (cell) => letters(cell % columns) + (Math.floor(cell / columns) + 1);
  const towns = () => [...svg.querySelectorAll("[data-town]")].map((town) => town.dataset);
  const nameOf = (cell) => towns().find((town) => +town.cell === cell)?.town ?? codeOf(cell);

  function centre(cell) {
    const row = Math.floor(cell / columns);
    return { x: HEX * (cell % columns + row % 2 / 2 + 0.5), y: ROW * row + TOP };
  }

  function cellNamed(text) {
    const wanted = text.trim().toUpperCase();
    const town = towns().find((each) => each.town.toUpperCase() === wanted);
    if (town) return +town.cell;
    const [, word, row] = wanted.match(/^(?:HEX )?([A-Z]{1,2}) ?(\d{1,3})$/) ?? [];
    if (!word) return null;
    const column = [...word].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
    return column <= columns && row >= 1 && row <= rows ? (row - 1) * columns + column - 1 : null;
  }

  function nearest(cells, point, reach) {
    const away = (cell) => Math.hypot(centre(cell).x - point.x, centre(cell).y - point.y);
    return cells.filter((cell) => away(cell) <= reach).sort((a, b) => away(a) - away(b))[0] ?? null;
  }

  function cellAt(point) {
    const above = Math.floor((point.y - TOP) / ROW);
    const cells = [above, above + 1].filter((row) => row >= 0 && row < rows).map((row) =>
      row * columns + clamp(Math.floor(point.x / HEX - row % 2 / 2), 0, columns - 1));
    return nearest(cells, point, TOP);
  }

  function ring(name, cells) {
    const hexagon = ({ x, y }) => `M${x} ${y - TOP}l10 5.77v11.55l-10 5.78-10-5.78v-11.55z`;
    part(name).setAttribute("d", cells.filter((cell) => cell !== null).map(centre).map(hexagon).join(""));
  }

  const listed = (input) => input.value.split(",").map((each) => each.trim()).filter(Boolean);

  function showPicks() {
    const many = collector(), one = picker();
    ring("collected", many ? listed(many).map(cellNamed) : []);
    ring("picked", one && !many ? [cellNamed(one.value)] : []);
  }

  function aim(cell) {
    if (cell === aimed) return;
    aimed = picker() ? cell : null;
    if (!picker()) return;
    ring("aimed", [cell]);
    part("readout").textContent = cell === null ? "" : [...new Set([nameOf(cell), codeOf(cell)])].join(" · ");
  }

  function pick(cell) {
    const many = collector(), input = many ?? picker();
    if (cell === null || !input) return;
    if (many) {
      const all = listed(many), others = all.filter((name) => cellNamed(name) !== cell);
      many.value = (others.length < all.length ? others : [...all, codeOf(cell)]).join(", ");
    } else {
      input.value = nameOf(cell);
    }
    aim(cell);
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // The view

  const widest = () => Math.min(size.w / (width + HEX), size.h / (height + HEX));
  const whole = () => ({ x: width / 2, y: height / 2, k: widest() });

  function opening() {
    const asked = picker() ? cellNamed(picker().value) : null;
    if (!atlas.dataset.frame) return whole();
    if (asked !== null && !svg.querySelector(".ahead")) return { ...centre(asked), k: OPENING };
    const [left, top, right, bottom] = atlas.dataset.frame.split(" ").map(Number);
    const k = Math.min(OPENING, (size.w - 110) / (right - left), (size.h - 120) / (bottom - top));
    return { x: (left + right) / 2, y: (top + bottom) / 2, k };
  }

  // Some slack lets a hex at the edge come out from under the buttons.
  function confine(slack = 56) {
    view.k = clamp(view.k, widest(), CLOSEST);
    const within = (at, span, pixels) => {
      const half = Math.min(span / 2, (pixels / 2 - slack) / view.k);
      return clamp(at, half, span - half);
    };
    view.x = within(view.x, width, size.w);
    view.y = within(view.y, height, size.h);
  }

  function slide() {
    confine();
    const x = (drawn.x - view.x) * view.k, y = (drawn.y - view.y) * view.k, scale = view.k / drawn.k;
    const spare = (SHEET * scale - 1) / 2;
    if (Math.abs(x) > spare * size.w || Math.abs(y) > spare * size.h) return redraw();
    sheet.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
    pane.classList.add("moving");
    clearTimeout(resting);
    resting = setTimeout(redraw, REST_MS);
  }

  function redraw() {
    clearTimeout(resting);
    confine();
    const { x, y, k } = view, w = size.w * SHEET / k, h = size.h * SHEET / k;
    svg.setAttribute("viewBox", `${x - w / 2} ${y - h / 2} ${w} ${h}`);
    sheet.style.transform = "";
    pane.classList.remove("moving");
    const zoomed = k !== drawn?.k;
    drawn = { ...view };
    if (zoomed) {
      svg.style.setProperty("--px", 1 / k);
      atlas.classList.toggle("far", k < 0.55);
      thinLabels();
      drawScale();
    }
    drawRulers();
  }

  // Names keep their size, so the lesser of two that collide gives way.
  function thinLabels() {
    const labels = [...svg.querySelectorAll("[data-rank]")].sort((a, b) => a.dataset.rank - b.dataset.rank);
    const boxesOf = (marks) => [...svg.querySelectorAll(marks)].map((mark) => mark.getBoundingClientRect());
    const pins = boxesOf(".camp > path"), dots = boxesOf(".town .core"), taken = [];
    const boxes = labels.map((label) => label.getBoundingClientRect());
    labels.forEach((label, place) => {
      const box = boxes[place], rank = +label.dataset.rank;
      const crowded = [...taken, ...(rank > 2 ? pins : []), ...(rank > 3 ? dots : [])].some((other) =>
        box.left < other.right + 3 && other.left < box.right + 3
        && box.top < other.bottom - 2 && other.top < box.bottom - 2);
      label.classList.toggle("crowded", crowded);
      if (!crowded) taken.push(box);
    });
  }

  function drawScale() {
    const pixels = view.k * HEX / atlas.dataset.miles;
    const miles = [1000, 500, 200, 100, 50, 20, 10, 5].find((each) => each * pixels <= 130) ?? 2;
    part("scale").textContent = `${miles} miles`;
    part("scale").style.width = `${miles * pixels}px`;
  }

  function drawRulers() {
    const ticks = [];
    function rule(side, count, spacing, first, span, label) {
      for (let each = 0; each < count; each += Math.ceil(24 / spacing)) {
        const at = span / 2 + first + each * spacing;
        if (at < 26 || at > span - 10) continue;
        const tick = Object.assign(document.createElement("span"), { className: side, textContent: label(each) });
        tick.style[side] = `${at}px`;
        ticks.push(tick);
      }
    }
    rule("left", columns, HEX * view.k, (HEX * 0.75 - view.x) * view.k, size.w, letters);
    rule("top", rows, ROW * view.k, (TOP - view.y) * view.k, size.h, (row) => row + 1);
    part("rulers").replaceChildren(...ticks);
  }

  function pointOf({ clientX, clientY }) {
    const box = pane.getBoundingClientRect();
    return {
      x: view.x + (clientX - box.left - box.width / 2) / view.k,
      y: view.y + (clientY - box.top - box.height / 2) / view.k,
    };
  }

  function zoom(factor, about = view) {
    const k = clamp(view.k * factor, widest(), CLOSEST), kept = view.k / k;
    view = { x: about.x + (view.x - about.x) * kept, y: about.y + (view.y - about.y) * kept, k };
  }

  function reveal(cell) {
    if (cell === null) return;
    const { x, y } = centre(cell);
    if (Math.abs(x - view.x) * view.k < size.w / 2 && Math.abs(y - view.y) * view.k < size.h / 2) return;
    view = { x, y, k: view.k };
    redraw();
  }

  // Input

  function press(event) {
    if (event.button) return;
    if (event.isPrimary) fingers.clear();
    fingers.set(event.pointerId, event);
    dragged = fingers.size > 1;
    pane.setPointerCapture(event.pointerId);
  }

  function move(event) {
    const was = fingers.get(event.pointerId);
    if (!was) return aim(cellAt(pointOf(event)));
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    if (!dragged && apart(event, was) < TAP_SLOP) return;
    dragged = true;
    const other = [...fingers.values()].find((finger) => finger !== was);
    const held = pointOf(was);
    if (other) zoom(apart(event, other) / (apart(was, other) || 1), pointOf(other));
    // One finger drags the ground under it. Of two, each moves the middle by half as much.
    const now = pointOf(event), share = other ? 0.5 : 1;
    view.x += (held.x - now.x) * share;
    view.y += (held.y - now.y) * share;
    fingers.set(event.pointerId, event);
    slide();
  }

  function lift(event) {
    if (!fingers.delete(event.pointerId) || dragged || event.type === "pointercancel") return;
    const point = pointOf(event);
    const near = collector() ? [] : towns().map((town) => +town.cell);
    pick(nearest(near, point, TOWN_REACH / view.k) ?? cellAt(point));
  }

  function wheel(event) {
    // The page scrolls past the map until it is clicked. A trackpad's pinch comes with Ctrl.
    if (!event.ctrlKey && document.activeElement !== pane) return;
    event.preventDefault();
    zoom(Math.exp(-clamp(event.deltaY * (event.deltaMode ? 20 : 1), -30, 30) / 120), pointOf(event));
    slide();
  }

  function type(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    const factor = { "+": 1.5, "=": 1.5, "-": 1 / 1.5 }[event.key];
    const from = aimed ?? cellAt(view) ?? 0;
    if (step && picker()) {
      const stride = event.shiftKey ? 5 : 1;
      const row = clamp(Math.floor(from / columns) + step[1] * stride, 0, rows - 1);
      aim(row * columns + clamp(from % columns + step[0] * stride, 0, columns - 1));
      Object.assign(view, centre(aimed));
    } else if (step) {
      view.x += step[0] * 60 / view.k;
      view.y += step[1] * 60 / view.k;
    } else if (factor) zoom(factor);
    else if (event.key === "Enter" || event.key === " ") pick(from);
    else return;
    event.preventDefault();
    slide();
  }

  // One finger up or down scrolls the page, and two belong to the map.
  const holdPage = (event) => event.touches.length > 1 && event.cancelable && event.preventDefault();
  const leave = (event) => event.pointerType === "mouse" && aim(null);
  const HANDLERS = {
    pointerdown: press, pointermove: move, pointerup: lift, pointercancel: lift,
    pointerleave: leave, wheel, keydown: type, touchmove: holdPage,
  };

  // A swap puts back the server's attributes, so this runs after each one.
  function attach() {
    atlas = document.getElementById("atlas");
    if (!atlas) return;
    atlas.classList.add("live");
    if (pane !== part("window")) {
      pane = part("window");
      for (const [name, handler] of Object.entries(HANDLERS)) pane.addEventListener(name, handler, { passive: false });
      resizes.disconnect();
      resizes.observe(pane);
    }
    sheet = part("sheet");
    svg = sheet.firstElementChild;
    columns = +atlas.dataset.columns;
    rows = +atlas.dataset.rows;
    width = HEX * (columns + 0.5);
    height = ROW * (rows + 1 / 3);
    size = { w: pane.clientWidth, h: pane.clientHeight };
    if (!size.w) return;
    if (key !== atlas.dataset.key) {
      [key, view] = [atlas.dataset.key, opening()];
      confine(0);
    }
    // The swap may have wiped the cursor's ring and name.
    const cursor = aimed;
    aimed = undefined;
    aim(cursor < columns * rows ? cursor : null);
    drawn = null;
    redraw();
    showPicks();
  }

  document.addEventListener("click", ({ target }) => {
    const way = target.closest("[data-zooms]")?.dataset.zooms;
    if (!way) return;
    if (way === "fit") view = view.k > widest() * 1.01 ? whole() : opening();
    else zoom(way === "in" ? 1.5 : 1 / 1.5);
    redraw();
  });
  document.addEventListener("input", ({ target }) => {
    if (!atlas || !view) return;
    showPicks();
    if (target === picker()) reveal(cellNamed(target.value));
  });
  document.addEventListener("toggle", () => atlas && showPicks(), true);
  document.addEventListener("htmx:afterSwap", attach);
  document.fonts.ready.then(attach);
  attach();
})();
