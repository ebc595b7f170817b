"""What a reader asks where a file can be taken in more than one way."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from gameplugins.contract import _


@dataclass(frozen=True)
class Question:
    key: str  # the same at each reading, and easy to type: "encoding", "winner-7"
    text: str  # says what is wrong, and not how to answer, which differs for each way in
    options: Mapping[str, str]  # each answer, and its words
    row: int | None = None
    default: str | None = None  # with one, the import can go on, and the question is a warning
    answer: str | None = None

    @property
    def is_open(self) -> bool:
        return self.answer is None and self.default is None

    @property
    def assumption(self) -> str:
        """In words, if it went by its default."""
        if self.answer is not None or self.default is None:
            return ""
        assumed = _("Assumed: %(answer)s.") % {"answer": self.options[self.default]}
        return f"{self.text} {assumed}"


@dataclass
class Questions:
    """Those of one reading. They are gathered, so that all can be answered at once."""

    answers: Mapping[str, str] = field(default_factory=dict)
    asked: dict[str, Question] = field(default_factory=dict)

    def ask(self, question: Question) -> str:
        """The answer, or the default. Failing both, the reading goes on with the first option.

        An answer to "winner" holds for each of "winner-2", "winner-7" and so on.
        """
        given = self.answers.get(question.key, self.answers.get(question.key.partition("-")[0]))
        answer = given if given in question.options else None
        if given is not None and answer is None:  # a mistyped answer must not pass for the default
            question = replace(question, default=None)
        self.asked[question.key] = replace(question, answer=answer)
        return answer or question.default or next(iter(question.options))

    @property
    def open(self) -> list[Question]:
        return [each for each in self.asked.values() if each.is_open]
