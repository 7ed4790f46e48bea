"""The host's time zone, and those that a campaign may choose."""

import warnings
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from tzlocal import get_localzone_name


def host_zone() -> str:
    """UTC, on a computer that does not say."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ZoneInfo(get_localzone_name() or "UTC").key
    except (LookupError, OSError, ValueError):
        return "UTC"


@cache
def zone_names() -> tuple[str, ...]:
    """Those named for a place. The others are aliases, or offsets with their signs reversed."""
    areas = "Africa America Antarctica Arctic Asia Atlantic Australia Europe Indian Pacific UTC"
    known = available_timezones()
    return tuple(sorted(name for name in known if name.partition("/")[0] in areas.split()))


def zone_choices(host: str) -> list[tuple[str, str]]:
    def label(name: str) -> str:
        return name.removeprefix("Etc/").replace("_", " ").replace("/", ": ", 1)

    return [("", f"The server's ({label(host)})"), *((name, label(name)) for name in zone_names())]
