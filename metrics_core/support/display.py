"""How a result appears in Jupyter and Colab, without the core knowing any front end."""


class Displayable:
    def _repr_html_(self) -> str | None:
        """Asks whichever installed package offers to draw results. None falls back on the plain repr."""
        from importlib.metadata import entry_points

        return next((draw.load()(self) for draw in entry_points(group="metrics_lab.display")), None)
