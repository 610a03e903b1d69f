"""word2vec as a visitor trains it. Training is seeded, so a link with the corpus and settings holds the vectors."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace

from metrics_core.embeddings.vectors import WordVectors
from metrics_core.embeddings.word2vec_corpus import Corpus
from metrics_core.embeddings.word2vec_settings import Settings
from metrics_core.embeddings.word2vec_sketch import Sketch, sketch
from metrics_core.embeddings.word2vec_training import Word2vec, train
from metrics_core.support.caching import cached_property
from metrics_core.support.compiled import compiling
from metrics_core.support.messages import InputError
from metrics_core.support.progress import Progress
from metrics_core.support.rules import Between, Whole
from metrics_ui import costs, shipped
from metrics_ui.i18n import t
from metrics_ui.web.models.corpus_choice import ChosenCorpus, corpus_field
from metrics_ui.web.shell import jobs, versions, view, warm_up
from metrics_ui.web.shell.session import Slot
from metrics_ui.web.widgets import fields, show

BUILT_IN = "royals"
MAX_CHARACTERS = 2_000_000
MAX_OPERATIONS = 40e9
"""Multiplications in training: about half a minute's worth."""
CHEAPEST_DIMENSIONS = 32
"""With fewer than these, an update is hardly any quicker."""
LINK_KEYS = (
    *("source", "corpus", "corpus_language", "table", versions.KEY),
    *("window", "dimensions", "negatives", "epochs", "learning_rate", "min_count", "seed"),
)


@dataclass(frozen=True)
class Training:
    text: ChosenCorpus
    settings: Settings

    @cached_property
    def corpus(self) -> Corpus:
        """Refuses what would take too long to train on."""
        self.text.refuse_missing_file()
        fields.refuse_long("\n".join(self.text.sentences), limit=MAX_CHARACTERS)
        corpus = Corpus.of(self.text.sentences, self.settings.min_count)
        if (operations := self._operations(corpus)) > MAX_OPERATIONS:
            raise InputError("training_too_long", times=operations / MAX_OPERATIONS)
        return corpus

    def _operations(self, corpus: Corpus) -> int:
        timed = replace(self.settings, dimensions=max(self.settings.dimensions, CHEAPEST_DIMENSIONS))
        return timed.most_updates(corpus) * timed.multiplications(corpus)

    def model(self, architecture: str) -> Word2vec:
        settings = replace(self.settings, architecture=architecture)
        is_shipped = self.text.is_built_in and self.text.sentences == shipped.lines(BUILT_IN, self.text.language)
        if is_shipped and settings in shipped.WORD2VEC_TRAININGS[BUILT_IN]:
            return shipped.word2vec(BUILT_IN, self.text.language, settings)

        def work(progress: Progress) -> Word2vec:
            with soonest():
                return train(self.corpus, settings, progress)

        cost = costs.of_word2vec(self._operations(self.corpus))
        label = t("language-model.training")
        return jobs.remembered(architecture, (self.text.identity, settings), label, work, cost)

    def sketch(self) -> Sketch | None:
        def work(_: Progress) -> Sketch | None:
            with soonest():
                return sketch(self.corpus, self.settings.window, self.settings.seed)

        return jobs.remembered("sketch", (self.text.identity, self.settings), t("word2vec.training"), work, costs.FREE)

    def call(self, architecture: str) -> str:
        """Python that trains this model on `sentences`."""
        usual = asdict(Settings())
        changes = {name: value for name, value in asdict(self.settings).items() if value != usual[name]}
        return show.call("train_word2vec", show.Name("sentences"), architecture, **changes)


@dataclass(frozen=True)
class Trained:
    training: Training
    table: str
    link: dict[str, str]
    """What another lesson's link needs to train it again."""

    @property
    def vectors(self) -> WordVectors:
        return self.training.model("skip-gram").using(self.table)

    @property
    def code(self) -> str:
        return f"{self.training.text.code}\nvectors = {self.training.call('skip-gram')}.using({self.table!r})"


LATEST: Slot[Trained | None] = Slot("trained vectors", lambda: None)
"""What the word2vec lesson last showed."""


@contextmanager
def soonest() -> Iterator[None]:
    """Once the server has the machine code, even the smallest corpus uses it. No digit on show depends on that."""
    if warm_up.DONE.is_set():
        with compiling():
            yield
    else:
        yield


def text_field() -> ChosenCorpus:
    return corpus_field(BUILT_IN, "word2vec.built_in_note")


def window_field() -> int:
    return fields.whole("window", t("word2vec.window_size"), 2, Whole(1, 10), width=140)


def settings_fields(text: ChosenCorpus, window: int) -> Settings:
    return Settings(
        window=window,
        dimensions=fields.whole("dimensions", t("word2vec.dimensions"), 16 if text.is_built_in else 4, Whole(2, 100)),
        negatives=fields.whole("negatives", t("word2vec.negatives"), 5 if text.is_built_in else 2, Whole(0, 20)),
        epochs=fields.whole("epochs", t("word2vec.epochs"), 0, Whole(0, 1000)) or None,
        learning_rate=fields.real("learning_rate", t("word2vec.rate"), 0.05, Between(0.001, 100), 0.01),
        min_count=fields.whole("min_count", t("word2vec.min_count"), 1, Whole(1, 100)),
        seed=fields.whole("seed", t("settings.seed"), 1, Whole(0, 999_999)),
    )


def table_field(training: Training) -> Trained:
    """The last of the fields: which of the two tables are the vectors."""
    options, names = ["input", "output", "mean"], fields.option_names("table")
    table = fields.choice("table", t("settings.table"), options, "input", names, buttons=True)
    link = {key: value for key, value in view.current().shown.items() if key in LINK_KEYS}
    return Trained(training, table, link | {"source": training.text.source})
