"""A small HTML tree. Text is always escaped, and an element can carry classes that depend on the step."""

from collections.abc import Iterable, Iterator
from html import escape
from typing import Any, Union

Child = Union["Node", "Written", str, int, None, Iterable["Child"]]
"""Nested lists are flattened, and None is left out."""


class Node:
    __slots__ = ("attributes", "children", "classes", "states", "tag")

    def __init__(self, name: str, /, *children: Child, **attributes: Any) -> None:
        """`name` is a tag with its classes, as in CSS: "td.number.total". In attributes, _ stands for -."""
        self.tag, _, self.classes = name.partition(".")
        # A generator would be empty the second time that the scene is written.
        self.children = [list(child) if hasattr(child, "__next__") else child for child in children]  # type: ignore[arg-type]
        self.attributes = attributes
        self.states: list[str] = []

    def add(self, *children: Child) -> "Node":
        self.children += Node("", *children).children
        return self

    def during(self, state: str, first: int, last: int | None) -> None:
        """Gives it the class `state` from step `first` to step `last`, or to the end."""
        self.states.append(f"{state}:{first}:{'' if last is None else last}")

    def link(self, attribute: str, name: str) -> None:
        self.attributes[attribute] = f"{self.attributes.get(attribute, '')} {name}".strip()

    def elements(self) -> Iterator["Node"]:
        """Its children, without their text."""
        return flat(self.children)  # type: ignore[arg-type]

    def html(self) -> str:
        parts: list[str] = []
        _write(self, parts)
        return "".join(parts)


el = Node
Nodes = Node | Iterable["Nodes"]


def flat(nodes: Nodes) -> Iterator[Node]:
    if isinstance(nodes, Node):
        yield nodes
    elif isinstance(nodes, Iterable) and not isinstance(nodes, str):
        for inner in nodes:
            if isinstance(inner, Node):
                yield inner
            else:
                yield from flat(inner)


class Written:
    """Elements that never change, turned into HTML once."""

    def __init__(self, *nodes: Node) -> None:
        self.html = "".join(node.html() for node in nodes)


def _write(child: Child, parts: list[str]) -> None:
    if isinstance(child, Node):
        opening = child.tag
        if child.classes:
            opening += f' class="{child.classes.replace(".", " ").strip()}"'
        if child.states:
            opening += f' data-at="{" ".join(child.states)}"'
        for name, value in child.attributes.items():
            opening += f' {name.replace("_", "-")}="{escape(str(value))}"'
        parts.append(f"<{opening}>")
        for inner in child.children:
            _write(inner, parts)
        parts.append(f"</{child.tag}>")
    elif isinstance(child, str):
        parts.append(escape(child, quote=False))
    elif isinstance(child, int):
        parts.append(str(child))
    elif isinstance(child, Written):
        parts.append(child.html)
    elif child is not None:
        for inner in child:
            _write(inner, parts)
