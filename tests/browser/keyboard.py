"""Someone with a keyboard and no pointer, who must see where the focus is at every step."""

from playwright.sync_api import Locator

from tests.browser.phones import Name, Phone

_MOST_KEYS = 150
_FOCUS = """(control) => {
  const goal = control.control ?? control, now = document.activeElement;
  const group = now.type === "radio" && now.name === goal.name && now.form === goal.form;
  const behind = now.compareDocumentPosition(goal) & Node.DOCUMENT_POSITION_PRECEDING;
  const key = now === goal ? null : group ? "ArrowDown" : behind ? "Shift+Tab" : "Tab";
  if (now === document.body || now.tabIndex < 0) return { key, fault: null };
  const ringed = [now, now.closest("label")].findLast(
    (each) => each && getComputedStyle(each).outlineStyle !== "none");
  // A date's calendar button takes the focus inside its field, and draws its own ring.
  if (!ringed) return { key, fault: now.type === "date" ? null : `has no ring: ${now.outerHTML}` };
  const box = ringed.getClientRects()[0];
  const shows = [box.top + 2, (box.top + box.bottom) / 2].some((y) => {
    const top = document.elementFromPoint((box.left + box.right) / 2, y);
    return ringed.contains(top);
  });
  return { key, fault: shows ? null : `is hidden: ${now.outerHTML}` };
}"""


class Keyboard(Phone):
    def reach(self, control: Locator) -> None:
        for _ in range(_MOST_KEYS):
            focus = control.evaluate(_FOCUS)
            assert not focus["fault"], f"On {self.page.url} the focus {focus['fault']}"
            if not focus["key"]:
                return
            self.page.keyboard.press(focus["key"])
        raise AssertionError(f"The keyboard cannot reach {control}.")

    def tap(self, name: Name, within: Locator | None = None) -> None:
        self.reach(self.control(name, within))
        focused = self.page.locator(":focus")
        focused.press("Space" if focused.evaluate("(each) => each.matches('input')") else "Enter")
        self.rest()

    def fill(self, label: str, text: str) -> None:
        self.reach(self.field(label))
        self.page.keyboard.type(text)
