"""Reads a rulebook from a TOML file that someone has edited by hand."""

import codecs
import re
import tomllib
from typing import Any

from rules.editing.faults import checked, short
from rules.editing.shape import Data
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rules
from rules.upgrading import upgraded
from trailboss.text.typed import all_visible, tidied

MAX_BYTES = 1024 * 1024
TOO_BIG = "That file is over 1 MB. A whole rulebook is about 70 KB."
_MAX_DEPTH = 8
_MAX_DOTS = 1000
_TOO_DEEP = "nested far deeper than any rulebook is."
_LONG_KEY = re.compile(r"""[\s\[]*+(?:(?:[\w-]++|"(?:[^"\\]|\\.)*+"|'[^']*+')\s*+\.\s*+){12}""")


def read_rules(content: bytes) -> Rules:
    """Raises a `Refusal` that names each fault."""
    if len(content) > MAX_BYTES:
        raise Refusal(TOO_BIG)
    data = _parsed(_decoded(content))
    if not data:
        raise Refusal("That file holds no rules. Download the rulebook, and start from that.")
    level: list[Any] = [data]
    for _ in range(_MAX_DEPTH):
        level = [
            inner
            for each in level
            if isinstance(each, dict | list)
            for inner in (each.values() if isinstance(each, dict) else each)
        ]
    if level:
        raise Refusal(f"That file is {_TOO_DEEP}")
    _fill_blank_names(data)
    return checked(upgraded(all_visible(data, tidied)))


def _fill_blank_names(data: Data) -> None:
    """An older release accepted names of invisible characters, and its files must still open."""
    for table in (each for each in data.values() if isinstance(each, dict)):
        for slug, entry in table.items():
            name = entry.get("name") if isinstance(entry, dict) else None
            if isinstance(name, str) and name.strip() and not tidied(name):
                entry["name"] = slug.replace("-", " ").title()


def _decoded(content: bytes) -> str:
    # Notepad's "Unicode" is UTF-16, and says so with a mark. Other encodings could only be guessed.
    wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = content.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise Refusal(f"Line {line} is not UTF-8 text. Save the file as UTF-8.") from None
    if "\0" in text:
        raise Refusal("That file is not UTF-8 text. Save it as plain text, in UTF-8.")
    return re.sub(r"\r+\n?", lambda end: "\n" * (1 if "\n" in end[0] else len(end[0])), text)


def _parsed(text: str) -> Data:
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        # The parser's time grows with the square of a dotted key's length.
        if "." in line and (line.count(".") > _MAX_DOTS or _LONG_KEY.match(line)):
            raise Refusal(f"Line {number} is {_TOO_DEEP}")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise Refusal(_syntax_fault(str(error), lines)) from None
    except RecursionError:
        raise Refusal(f"That file is {_TOO_DEEP}") from None
    except ValueError:
        # Python will not read an integer of thousands of digits.
        number = max(range(len(lines)), key=lambda at: sum(map(str.isdigit, lines[at]))) + 1
        raise Refusal(f"{_line_words(lines, number)}: that number is far too large.") from None


def _line_words(lines: list[str], number: int) -> str:
    above = (line.strip() for line in reversed(lines[: number - 1]))
    heading = next((line for line in above if line.startswith("[")), "")
    line = lines[number - 1].strip()
    under = f", under {short(heading)}" if heading and not line.startswith("[") else ""
    return f"Line {number}{under} ({short(line, 40)})"


def _syntax_fault(message: str, lines: list[str]) -> str:
    found = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", message, re.DOTALL)
    if not found:
        return f"That file is not TOML: {short(message, 120)}."
    number, reason = int(found[2]), short(found[1], 120)
    if re.search("[\u2018\u2019\u201c\u201d]", lines[number - 1]):
        reason += '. Use straight quotes ("), not curly ones'
    elif "\xa0" in lines[number - 1]:
        reason += ". It holds a no-break space: type its spaces again"
    elif reason == "Invalid value":
        reason += ". Text goes in quotes; numbers, true and false go without"
    elif reason == "Cannot overwrite a value":
        reason = "That key is given twice"
    return f"{_line_words(lines, number)} is not TOML. {reason}."
