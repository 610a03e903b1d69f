import streamlit as st

from metrics_ui.i18n import language, t
from metrics_ui.study import glossary
from metrics_ui.web.shell import navigation
from metrics_ui.web.widgets import fields

lang, wanted = language.get(), fields.text("find", t("site.find_term"), "").strip().casefold()


def mentions(words: dict[str, str]) -> bool:
    return wanted in " ".join(words.values()).casefold()


terms = glossary.terms().values()
found = [term for term in terms if mentions(term.names)] or [term for term in terms if mentions(term.meanings)]
for lesson in dict.fromkeys(term.lesson for term in found):
    navigation.link_to(
        lesson, f"**{navigation.title(lesson)}**", icon=":material/arrow_forward:", icon_position="right"
    )
    st.markdown(
        "\n".join(f"- **{term.title(lang)}**: {term.meanings[lang]}" for term in found if term.lesson == lesson)
    )
if not found:
    st.info(t("site.no_term"))
