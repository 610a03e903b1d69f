from metrics_ui.web.classes import entrance, screens

if school := entrance.school():
    screens.draw(school)
