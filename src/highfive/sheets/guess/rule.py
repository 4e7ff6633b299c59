"""The reader decides by short ordered lists of named rules. The first rule that applies wins."""

from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, TypeVar

Subject = TypeVar("Subject")
Answer = TypeVar("Answer")


class Rule(NamedTuple, Generic[Subject, Answer]):
    name: str
    apply: Callable[[Subject], Answer | None]
    """Gives nothing, or something false, where the rule does not apply."""
    example: str
    """A whole sheet that reads differently without this rule. tests/sheets checks that."""


def first_answer(rules: Iterable[Rule[Subject, Answer]], subject: Subject) -> Answer | None:
    for rule in rules:
        if answer := rule.apply(subject):
            return answer
    return None
