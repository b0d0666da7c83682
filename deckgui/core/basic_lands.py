"""Magic's basic lands, the only cards whose type a plain list gives away."""

import re

from deckgui.core.card_names import plain_name

_BASIC_LAND = re.compile(
    r"(?:snow-covered )?(?:plains|island|swamp|mountain|forest|wastes)", re.IGNORECASE
)


def is_basic_land(name: str) -> bool:
    return bool(_BASIC_LAND.fullmatch(plain_name(name)))
