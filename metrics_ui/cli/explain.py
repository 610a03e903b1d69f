"""`metrics-lab explain`."""

import click

from metrics_core.scoring.bleu import SentenceBleu
from metrics_core.scoring.catalogue import sentence_score
from metrics_ui.cli.options import convention_options, print_table, settings_from
from metrics_ui.i18n import LANGUAGES, speaking, worded
from metrics_ui.scenes.clipping import clipping_scene
from metrics_ui.scenes.kit.parts import candidate_label, reference_label
from metrics_ui.scenes.output.by_result import scene_for
from metrics_ui.scenes.output.tables import labelled_tables


@click.command()
@click.argument("candidate")
@click.argument("references", nargs=-1, required=True)
@click.option("--metric", "-m", default="bleu", show_default=True, help="bleu, chrf, rouge2, rougeL, …")
@convention_options
@click.option("--lang", type=click.Choice(list(LANGUAGES)), default="en", show_default=True)
def explain(
    candidate: str, references: tuple[str, ...], metric: str, preset: str, changes: tuple[str, ...], lang: str
) -> None:
    """Print the working for one candidate. The arguments are the sentences themselves."""
    click.get_current_context().with_resource(speaking(lang))
    result = sentence_score(metric, candidate, references, preset, **settings_from(changes))
    scene = scene_for(result)
    count = len(result.tokens) - 1
    labels = [candidate_label(0, 1), *(reference_label(index, count) for index in range(count))]
    print_table([[label, " ".join(tokens)] for label, tokens in zip(labels, result.tokens, strict=True)])

    counting = labelled_tables(clipping_scene([result])) if isinstance(result, SentenceBleu) else []
    for label, table in counting + labelled_tables(scene):
        click.secho(f"\n{label}", bold=True)
        print_table(table)
    chapters = {step: title for title, step in scene.chapters}
    for step, caption in enumerate(scene.captions):
        if step in chapters:
            click.secho(f"\n{chapters[step]}", bold=True)
        click.echo(f"  {caption}")
    click.secho("\n" + ", ".join(f"{label} = {value}" for label, value in scene.answer), bold=True)
    click.echo("\n".join([*map(worded, result.notices), result.signature]))
