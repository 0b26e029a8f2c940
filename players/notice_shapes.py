"""What `/me/stream` can say. An app declares a notice by giving `NoticeShape` a subclass with a `tag`."""

from datetime import datetime
from typing import Annotated, Any, TypeAlias, Union

import msgspec

from okeyserver.http.components import define

AnyNotice: TypeAlias = Annotated[Any, "Notice"]
NoticeType: TypeAlias = Annotated[str, "NoticeType"]


class NoticeShape(msgspec.Struct, tag_field="type", kw_only=True):
    seq: int
    """Its number in the player's inbox. A stream resumes after it."""
    at: datetime
    """When it happened."""


def declared(base: type[NoticeShape] = NoticeShape) -> dict[str, type[NoticeShape]]:
    """By `type`. A class that has subclasses only holds their common fields."""
    found: dict[str, type[NoticeShape]] = {}
    for shape in base.__subclasses__():
        found |= declared(shape) or {str(shape.__struct_config__.tag): shape}
    return dict(sorted(found.items()))


define("Notice", "News for one player. Ignore types that you do not know.", lambda: Union[*declared().values()])
define("NoticeType", "The `type` of a notice. More may be added.", lambda: {"type": "string", "enum": list(declared())})
