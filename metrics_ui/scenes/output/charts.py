"""An Altair chart as a scene of one step, so that it can stand on a full screen and in a file that works offline."""

from collections.abc import Mapping, Sequence
from typing import Any
from xml.etree import ElementTree

from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.scenes.kit.story import Scene, Story

_INK = {"labelColor": "currentColor", "titleColor": "currentColor", "labelFontSize": 15, "titleFontSize": 15}
_CONFIG = {
    "background": "transparent",
    "view": {"stroke": None},
    "axis": {**_INK, "gridColor": "#8a94a6", "gridOpacity": 0.3, "domain": False, "ticks": False, "labelPadding": 8},
    "legend": {**_INK, "labelLimit": 0},
    "range": {"category": ["#3d78e6", "#b07ae0", "#8a94a6", "#2bb3c0", "#d6527c", "#b8a032"]},
}


def chart_scene(title: str, spec: Mapping[str, Any], rows: Sequence[Mapping[str, Any]]) -> Scene:
    import vl_convert

    whole = {**spec, "data": {"values": rows}, "width": 560, "height": 230, "config": _CONFIG}
    drawing = _node(ElementTree.fromstring(vl_convert.vegalite_to_svg(whole, allowed_base_urls=[])))
    width = float(drawing.attributes.pop("width"))
    del drawing.attributes["height"]
    drawing.attributes |= {"style": f"width:{width / 16}em", "role": "img", "aria_label": title}
    story = Story()
    story.panel(drawing)
    story.step(title)
    return story.scene([])


def _node(element: ElementTree.Element) -> Node:
    """Without Vega's own classes, which would be taken for the player's."""
    attributes = {
        name: value for name, value in element.attrib.items() if not name.startswith(("class", "role", "aria"))
    }
    return el(element.tag.rpartition("}")[2], element.text, map(_node, element), **attributes)
