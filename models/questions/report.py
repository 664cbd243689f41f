"""The answers to many questions, as a page to send."""

import os
from typing import Annotated

from wordshell.corpora.options import flag
from wordshell.models import late
from wordshell.models.options import FilePath, Force, In, Title
from wordshell.models.questions.base import Questions, question


class ReportQuestions(Questions):
    @question
    def report(
        self,
        file: FilePath,
        selection: str = "",
        *,
        title: Title = None,
        anonymous: Annotated[bool, flag("Replace people's names and leave out quotes")] = False,
        force: Force = False,
        in_: In = "",
    ) -> "late.report.Report":
        """Write one self-contained web page: overview, people, mood, topics and stories."""
        selected = self._selected(in_, selection)
        return late.report.report(self.opened, selected, os.fspath(file), title, anonymous, force)
