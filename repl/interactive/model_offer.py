"""The pad's offer of the language model: one line, two keys, and the job that a yes starts."""

from contextlib import suppress

from wordshell.corpora.errors import UserError
from wordshell.corpora.store.atomic_files import own_file, replace_file
from wordshell.models.building.request import Request
from wordshell.models.registry import LANGUAGE, PREDICTOR
from wordshell.repl.jobs.running import Job
from wordshell.repl.workspace import Workspace

DECLINED = "# wordshell: the typing pad does not offer the language model while this file is here.\n"


class ModelOffer:
    """Nothing is downloaded until `agree` is called while the line shows the size."""

    def __init__(self, workspace: Workspace, corpus: str, has_model: bool) -> None:
        self.workspace, self.corpus = workspace, corpus
        self._has_model = has_model
        self._declined_file = own_file(workspace.store.home, "no-model-offer", lambda text: text == DECLINED)
        self._request: Request | None = None  # what a yes would start
        self._message = ""
        # Any job may bring a better predictor, whoever started it.
        self._jobs: list[Job] = workspace.jobs.active(corpus)
        self._coming = next((job for job in self._jobs if job.will_bring(LANGUAGE.name)), None)
        if not (has_model or self._coming or self._declined_file.exists()):
            with suppress(UserError):  # An imported predictor has no text to train on.
                self._ask()

    def _ask(self) -> None:
        plan = self.workspace.library.plan
        self.workspace.library.opened[self.corpus].corpus()
        request = plan.train(self.corpus, only=[PREDICTOR.name], pretrained=True)
        if download := plan.download(request):
            size = f"{download.size / 1e6:,.0f} MB" if download.size else download.source
            offer = f"Ctrl-G gets a language model ({size}, Hugging Face)"
        else:
            offer = "Ctrl-G adds the language model (no download)"
        self._request, self._message = request, f"Better words: {offer}   Ctrl-N no"

    @property
    def is_open(self) -> bool:
        return self._request is not None

    @property
    def line(self) -> str:
        if job := self._coming:
            return f"Keep typing. Getting the model: {job.fraction:.0%}, {job.stage}"
        return self._message

    def agree(self) -> None:
        """After a no or a failure, this only makes the offer again."""
        if self._request:
            self._coming = self.workspace.start(self._request)
            self._jobs.append(self._coming)
            self._request, self._message = None, ""
        elif not (self._coming or self._has_model):
            try:
                self._ask()
            except UserError as error:
                self._message = str(error)

    def decline(self) -> None:
        self._request, self._message = None, ""
        with suppress(OSError):  # In a read-only home the no lasts for this stay.
            replace_file(self._declined_file, DECLINED.encode())

    def has_news(self) -> bool:
        """Whether a job has ended since the last call, so that the predictor should be opened again."""
        ended = [job for job in self._jobs if job.over.is_set()]
        self._jobs = [job for job in self._jobs if job not in ended]
        if (job := self._coming) and job in ended:
            self._coming = None
            if reason := job.error or " ".join(job.log.refused.values()):
                self._message = f"No model (Ctrl-G tries again). {reason}"
        return bool(ended)

    def note_model(self) -> None:
        self._has_model, self._request, self._message = True, None, ""
