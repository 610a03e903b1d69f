"""Our own Markdown as HTML. `$x$` and `$$x$$` are formulas, and `[words](#key)` opens a glossary entry in place."""

import re
from functools import cache

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from metrics_ui.i18n import speaking, t
from metrics_ui.paths import ASSETS, asset
from metrics_ui.scenes.kit.formula import mathml
from metrics_ui.scenes.kit.html import el
from metrics_ui.study import glossary

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_MARKDOWN.use(dollarmath_plugin, renderer=lambda latex, options: mathml(latex, options["display_mode"]).html())
_TERM = re.compile(r'<a href="#([\w-]+)">(.*?)</a>')


def inline(markdown: str) -> str:
    return _MARKDOWN.renderInline(markdown)


def with_entries(html: str, lang: str) -> str:
    """Makes a button of each term, and adds the entries that they open. The browser does the rest."""
    keys = dict.fromkeys(key for key, _ in _TERM.findall(html))
    buttons = _TERM.sub(r'<button type="button" class="term" popovertarget="term-\1">\2</button>', html)
    return buttons + "".join(_entry(key, lang) for key in keys)


def _entry(key: str, lang: str) -> str:
    term = glossary.terms()[key]
    with speaking(lang):
        taught_in = el("small", t("study.taught_in", lesson=t(f"{term.lesson}.name")))
    return el(
        "div.entry", el("strong", term.title(lang)), term.meanings[lang], taught_in, id=f"term-{key}", popover=""
    ).html()


@cache
def explanation(lesson: str, lang: str) -> str:
    """Its headings go one level down, under the page's title."""
    if not (ASSETS / (path := f"lessons/{lesson}/{lang}.md")).exists():
        return ""
    html = _MARKDOWN.render(re.sub("(?m)^#", "##", asset(path)))
    return with_entries(html.replace('class="math block"', 'class="math block" tabindex="0"'), lang)
