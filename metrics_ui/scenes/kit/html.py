"""A small HTML tree. Text is always escaped, and an element can carry classes that depend on the step."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from html import escape
from typing import Any, Union

Child = Union["Node", "Written", str, int, None, Iterable["Child"]]
"""Nested lists are flattened, and None is left out."""


class Node:
    __slots__ = ("attributes", "children", "name", "states")

    def __init__(self, name: str, /, *children: Child, **attributes: Any) -> None:
        """`name` is a tag with its classes, as in CSS: "td.number.total". In attributes, _ stands for -."""
        self.name = name
        self.children: list[Node | Written | str | int] = []
        self.attributes = attributes
        self.states: list[str] = []
        """`focus:3` gives it the class `focus` at step 3, `focus:3:5` until step 5, and `focus:3:` to the end."""
        _gather(children, self.children)

    @property
    def tag(self) -> str:
        return self.name.partition(".")[0]

    @property
    def classes(self) -> str:
        return self.name.partition(".")[2]

    def add(self, *children: Child) -> "Node":
        _gather(children, self.children)
        return self

    def link(self, attribute: str, name: str) -> None:
        attributes = self.attributes
        attributes[attribute] = f"{attributes[attribute]} {name}" if attribute in attributes else name

    def elements(self) -> Iterator["Node"]:
        """Its children, without their text."""
        return (child for child in self.children if isinstance(child, Node))

    def html(self) -> str:
        parts: list[str] = []
        _write(self, parts)
        return "".join(parts)


el = Node
Nodes = Node | Iterable["Nodes"]


def flat(nodes: Nodes) -> list[Node]:
    if isinstance(nodes, Node):
        return [nodes]
    found: list[Node] = []
    _gather(nodes, found)
    return found


class Written:
    """Elements that never change, turned into HTML once."""

    def __init__(self, *nodes: Node) -> None:
        self.html = "".join(node.html() for node in nodes)


_SINGLE = (str, int, Written)


def _gather(children: Iterable[Any], found: list[Any]) -> None:
    for child in children:
        if type(child) is Node or isinstance(child, _SINGLE):
            found.append(child)
        elif child is not None:
            _gather(child, found)


def give_state(state: str, nodes: Iterable[Nodes]) -> None:
    for node in nodes:
        if isinstance(node, Node):
            node.states.append(state)
        elif node:
            give_state(state, node)


@lru_cache(maxsize=1024)
def _ends(name: str) -> tuple[str, str]:
    """The start tag as far as its classes, and the end tag."""
    tag, _, classes = name.partition(".")
    return f'<{tag} class="{classes.replace(".", " ").strip()}"' if classes else f"<{tag}", f"</{tag}>"


def _write(node: Node, parts: list[str]) -> None:
    opening, closing = _ends(node.name)
    if node.states:
        opening = f'{opening} data-at="{" ".join(node.states)}"'
    for name, value in node.attributes.items():
        opening = f'{opening} {name.replace("_", "-")}="{escape(str(value))}"'
    parts.append(opening + ">")
    for child in node.children:
        if type(child) is Node:
            _write(child, parts)
        elif isinstance(child, str):
            parts.append(escape(child, quote=False))
        else:
            parts.append(child.html if isinstance(child, Written) else str(child))
    parts.append(closing)
