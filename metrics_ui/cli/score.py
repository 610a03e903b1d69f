"""`metrics-lab score` and `metrics-lab compare`."""

import json
from collections.abc import Callable, Sequence
from dataclasses import fields
from pathlib import PurePath
from typing import Any

import click
from click.core import ParameterSource

from metrics_core.scoring.catalogue import (
    METRICS,
    by_family,
    marked_title,
    metric_named,
    presets_defining,
    settings_for,
)
from metrics_core.scoring.presets import PRESETS
from metrics_core.scoring.resampling import SAMPLES, SEED
from metrics_core.support.messages import InputError
from metrics_core.support.rules import OneOf
from metrics_core.tools.evaluation import Evaluation, evaluate, sacrebleu_arguments
from metrics_core.tools.files.aligned import Aligned, read_aligned
from metrics_core.tools.files.sources import Picks
from metrics_ui.cli.options import Command, convention_options, opened, print_table, save, settings_from
from metrics_ui.reports import QUOTED, REPORTS, Report

USUAL_METRICS = [name for name, metric in METRICS.items() if metric.usual]


def _scoring_options(command: Command) -> Command:
    options: list[Callable[[Command], Command]] = [
        click.option("--metrics", "-m", help=f"Comma-separated. Default: {','.join(USUAL_METRICS)}, where defined."),
        convention_options,
        click.option("--candidate-column", multiple=True, help="A table's column, by name or number. May be repeated."),
        click.option("--reference-column", multiple=True, help="Likewise."),
        click.option("--sheet", help="The workbook's sheet."),
        click.option("--no-header", is_flag=True, help="The table's first row is data."),
        click.option("--seed", type=int, default=SEED, show_default=True, help="For resampling."),
        click.option("--json", "as_json", is_flag=True, help="Print JSON."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def _read(systems: Sequence[str], references: Sequence[str], options: dict[str, Any]) -> Aligned:
    picks = Picks(options["candidate_column"], options["reference_column"], options["sheet"], not options["no_header"])
    return read_aligned(list(map(opened, systems)), list(map(opened, references)), picks)


def _evaluate(texts: Aligned, samples: int, options: dict[str, Any]) -> Evaluation:
    preset, changes = OneOf(PRESETS).check("preset", options["preset"]), settings_from(options["changes"])
    named = [metric_named(name) for name in (options["metrics"] or "").split(",") if name.strip()]
    defined = [metric for metric in METRICS if preset in presets_defining(metric)]
    families = by_family(named or [metric for metric in USUAL_METRICS if metric in defined] or defined)

    # Each setting goes to the metrics that have it.
    requests, unused = [], dict(changes)
    for metrics in families.values():
        known = {field.name for field in fields(settings_for(metrics[0], preset, {}))}
        known -= set(METRICS[metrics[0]].own_settings) if len(families) > 1 else set()
        requests.append((metrics, {"preset": preset, **{name: changes[name] for name in changes.keys() & known}}))
        unused = {name: value for name, value in unused.items() if name not in known}
    settings_for(requests[0][0][0], preset, unused)  # Refuses a setting that none of them has.
    return evaluate(texts, requests, samples, options["seed"])


def _print_notices(evaluation: Evaluation) -> None:
    if any(METRICS[metric].lower_is_better for found in evaluation.results.values() for metric in found):
        gain = ", so a negative difference is a gain" if len(evaluation.results) > 1 else ""
        click.echo(f"Note: ↓ marks an error rate. Lower is better{gain}.", err=True)
    groups = (evaluation.notices(system, metric) for system, found in evaluation.results.items() for metric in found)
    for text in dict.fromkeys(str(notice) for group in groups for notice in group):
        click.echo(f"Note: {text}", err=True)


@click.command()
@click.argument("candidates")
@click.argument("references", nargs=-1)
@click.option("--reference", "-r", "more", multiple=True, help="A file of references, as for compare.")
@_scoring_options
@click.option("--confidence", is_flag=True, help="Add 95% bootstrap intervals.")
@click.option("--output", "-o", metavar="FILE", help="Also write every line's scores to a new .csv, .xlsx or .json.")
def score(candidates: str, references: tuple[str, ...], confidence: bool, output: str | None, **options: Any) -> None:
    """Score a file of outputs against files of references, or one table that holds both."""
    kind = output and OneOf(REPORTS).check("--output", PurePath(output).suffix.lower().lstrip("."))
    texts = _read([candidates], references + options["more"], options)
    if len(texts.systems) > 1:
        raise InputError("several_systems", columns=", ".join(texts.systems))
    evaluation = _evaluate(texts, SAMPLES if confidence else 0, options)
    if output and kind:
        save(output, REPORTS[kind](Report(evaluation)))
    [summary] = map(evaluation.summary, texts.systems)
    if options["as_json"]:
        click.echo(json.dumps(summary, indent=2))
        return
    for metric, entry in summary.items():
        interval = "  [{:.4f}, {:.4f}]".format(*entry["interval"]) if confidence else ""
        click.echo(f"{marked_title(metric):<11}{entry['score']:.4f}{interval}")
    click.echo("\n" + "\n".join(entry["signature"] for entry in summary.values()))
    _print_notices(evaluation)


@click.command()
@click.argument("systems", nargs=-1, required=True)
@click.option("--reference", "-r", "references", multiple=True, help="A file of references. May be repeated.")
@_scoring_options
@click.option("--samples", type=click.IntRange(10, 100_000), default=SAMPLES, show_default=True)
def compare(systems: tuple[str, ...], references: tuple[str, ...], samples: int, **options: Any) -> None:
    """Test each system against the first, by paired bootstrap. One table may hold them all."""
    texts = _read(systems, references, options)
    baseline, *others = texts.systems
    if not others:
        raise InputError("one_system")
    evaluation = _evaluate(texts, samples, options)
    report = Report(evaluation, _quotable(evaluation, samples, options), baseline)
    summaries = {system: report.figures(system) for system in texts.systems}
    rows = [["metric", "system", "score", "95% interval", "difference", "p"]]
    for metric in summaries[baseline]:
        title, places = (metric, 2) if metric == QUOTED else (marked_title(metric), 4)
        for system, summary in summaries.items():
            entry = summary[metric]
            score, low, high = (f"{value:.{places}f}" for value in (entry["score"], *entry["interval"]))
            rows.append([title, system, score, f"[{low}, {high}]"])
            if system != baseline:
                rows[-1] += [f"{entry['difference']:+.{places}f}", f"{entry['p_value']:.3f}"]
    if options["as_json"]:
        click.echo(json.dumps(summaries, indent=2))
        return
    print_table(rows)
    click.echo("\n" + "\n".join(entry["signature"] for entry in summaries[baseline].values()))
    if report.quotable:
        click.echo(f"Quote the {QUOTED} rows, which are on 0–100. The others follow the textbook, on 0–1.")
        notices = (text for summary in summaries.values() for text in summary[QUOTED]["notices"])
        for text in dict.fromkeys(notices):
            click.echo(f"Note on {QUOTED}: {text}", err=True)
    _print_notices(evaluation)


def _quotable(evaluation: Evaluation, samples: int, options: dict[str, Any]) -> Evaluation | None:
    """Papers quote sacreBLEU, so it is tested too, unless a convention was asked for or BLEU was not."""
    is_usual = click.get_current_context().get_parameter_source("preset") is ParameterSource.DEFAULT
    if not is_usual or "bleu" not in next(iter(evaluation.results.values())):
        return None
    arguments = sacrebleu_arguments(options["preset"], settings_from(options["changes"]))
    return evaluate(evaluation.texts, [(["bleu"], arguments)], samples, options["seed"])
