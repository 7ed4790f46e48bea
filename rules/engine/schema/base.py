"""The building blocks that every part of a rulebook shares."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints
from pydantic_core import PydanticUndefined

Origin = Literal["core", "later", "house"]
Size = Literal["small", "medium", "large"]
Slug = Annotated[str, StringConstraints(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$", max_length=60)]
_PLAIN = r"^[^\x00-\x1f\x7f]*$"
Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=60, pattern=_PLAIN)
]
Words = Annotated[str, StringConstraints(strip_whitespace=True, max_length=300, pattern=_PLAIN)]
Prose = Annotated[str, StringConstraints(strip_whitespace=True, max_length=700, pattern=_PLAIN)]

MAX_PRICE = 10_000
MAX_LEVEL = 100


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


def number(
    title: str,
    low: int,
    high: int,
    origin: Origin | None = None,
    *,
    default: Any = PydanticUndefined,
    about: str | None = None,
) -> Any:
    """A whole number. Strict, because lax mode would read `true` as 1."""
    extra: dict[str, Any] = {"origin": origin} if origin else {}
    return Field(
        default,
        title=title,
        description=about,
        ge=low,
        le=high,
        strict=True,
        json_schema_extra=extra,
    )


def setting(title: str, origin: Origin, about: str | None = None) -> Any:
    return Field(title=title, description=about, json_schema_extra={"origin": origin})


def flag(title: str, about: str | None = None) -> Any:
    return Field(False, title=title, description=about, strict=True)


class Entry(Part):
    """A named row of one of the rulebook's tables."""

    name: Name = Field(title="Name")
    origin: Origin = Field("house", title="Origin")
    retired: bool = flag("Retired", "Kept for those who have it, and no longer offered.")
