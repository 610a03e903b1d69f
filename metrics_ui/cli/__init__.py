"""The `metrics-lab` command."""

import errno
import gc
import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from metrics_core.support.messages import InputError
from metrics_core.support.version import __version__

COMMANDS = {"serve": "serve", "score": "score", "compare": "score", "explain": "explain", "grade": "grade"}
"""Each with its module, which is imported only when it is needed."""
SETTLED_BY = {
    "which_sheet": "--sheet",
    "which_candidate_column": "--candidate-column",
    "which_reference_column": "--reference-column",
    "doubtful_column": "--reference-column",
    "no_student_column": "--student-column",
    "which_student_column": "--student-column",
    "which_date_order": "--dates month-first|day-first|year-first",
}
"""The option that answers each question. The messages name none, since the pages and Python show them too."""

# As NumPy loads, its idle threads would spin for as long as the rest of a short command takes.
os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")


def refusal(text: str, code: str) -> click.ClickException:
    return click.ClickException(f"{text} ({SETTLED_BY[code]})" if code in SETTLED_BY else text)


class _Commands(click.Group):
    def list_commands(self, context: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        return getattr(import_module(f"{__name__}.{COMMANDS[name]}"), name) if name in COMMANDS else None

    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except InputError as error:
            raise refusal(str(error), error.code) from None
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                raise
            sys.stdout = io.StringIO()  # Python would try to write the rest again as it exits.
            raise click.ClickException(str(InputError("cannot_print", reason=error.strerror))) from None


@click.group(cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="metrics-lab")
@click.pass_context
def main(context: click.Context) -> None:
    """Watch BLEU, ROUGE and language models being worked out. With no command, opens the app."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Windows would otherwise choke on Hangul in a pipe.
    if context.invoked_subcommand is None:
        context.invoke(import_module(f"{__name__}.serve").serve)
    elif context.invoked_subcommand != "serve":
        # A short process gains nothing from looking for cycles among its libraries' objects, now or as it exits.
        gc.set_threshold(1_000_000)
        context.call_on_close(gc.freeze)
