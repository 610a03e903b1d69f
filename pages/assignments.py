from metrics_ui.i18n import t
from metrics_ui.web.sections import assignment_views, gradebook_views
from metrics_ui.web.widgets import fields

names = fields.option_names("assignment")
source = fields.choice(
    "source", t("assignments.source"), ["build", "open"], "build", names, buttons=True, label_visibility="collapsed"
)
if found := assignment_views.built() if source == "build" else assignment_views.opened():
    assignment_views.hand_out(found[0])
    gradebook_views.marking(*found)
