// Ignores the second half of a double tap, whatever is under the finger by then.
// It loads before the page is drawn, since the first half may have been made on the page before.
"use strict";

document.documentElement.classList.add("js");

{
  const DOUBLE_TAP_MS = 500;
  const FINGER_PX = 24;
  const LEAVING_MS = 30000;
  const CONTROLS = "a, button, summary, label, [type=checkbox], [type=radio], .toast";

  // When and where the last tap fell, and on what. One from the keyboard has no `spot`.
  let last = null;
  // A label hands its click on to its input.
  let handedTo = null;

  const restart = () => last && (last.at = performance.now());

  function isSecondHalf({ at, spot, control }) {
    if (!last || at - last.at > DOUBLE_TAP_MS) return false;
    if (control === last.control) return !control.closest("[data-repeats], [data-zooms]");
    return spot && last.spot && Math.hypot(spot.x - last.spot.x, spot.y - last.spot.y) < FINGER_PX;
  }

  addEventListener("click", (event) => {
    const { target } = event, handedOn = target === handedTo;
    handedTo = null;
    const control = target.closest("label") ?? target.closest(CONTROLS);
    // When a reply follows a link, that click must not hide the tap before it.
    if (handedOn || !control || (control.matches("a") && !event.isTrusted)) return;
    const spot = event.detail ? { x: event.clientX, y: event.clientY } : null;
    const tap = { at: event.timeStamp, spot, control };
    if (isSecondHalf(tap)) {
      event.preventDefault();
      event.stopPropagation();
      restart();
    } else {
      last = tap;
      if (control.control !== target) handedTo = control.control;
    }
  }, true);

  // Whoever has typed since the last tap means the next one.
  addEventListener("input", ({ inputType }) => inputType && (last = null), true);

  // Someone who waits for a slow reply taps again just as it moves the controls.
  document.addEventListener("htmx:afterSettle", ({ detail }) => (detail.requestConfig.tap || detail.boosted) && restart());

  addEventListener("pagehide", () => {
    if (last?.spot && performance.now() - last.at < LEAVING_MS) {
      sessionStorage.setItem("last-tap", JSON.stringify(last.spot));
    }
  });

  const spot = JSON.parse(sessionStorage.getItem("last-tap"));
  sessionStorage.removeItem("last-tap");
  if (spot) last = { at: performance.now(), spot };
  document.addEventListener("DOMContentLoaded", restart);
}
