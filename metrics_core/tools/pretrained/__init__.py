"""Models from the Hugging Face hub or from a folder."""

from metrics_core.support import hub as hub
