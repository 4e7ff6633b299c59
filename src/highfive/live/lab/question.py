"""A lab question: the text of each field of the form."""

from collections.abc import Mapping
from functools import cached_property

from highfive.live.lab import walk
from highfive.live.lab.rule_fields import RULE_FIELDS, edition_in, fields_of, rules_in
from highfive.rules.edition import NAMES, Edition, changes_of
from highfive.rules.fight import SIDES

TYPED_FOR = {side: f"{side}_rules" for side in SIDES}
"""For each side, the hidden field that `sides` describes."""
_CONTESTS = ("mine", "theirs", "my_stat", "my_bonus", "their_stat", "their_bonus")
_RUNGS = ("target", "thrown_at")
_FIELDS = ("step", *RULE_FIELDS, *_RUNGS, *_CONTESTS, "win", *SIDES, *TYPED_FOR.values())


class Question:
    """The fields as typed, right or wrong. `before` and `after` may raise `FieldError`."""

    def __init__(self, fields: Mapping[str, str]) -> None:
        self.fields = {
            name: fields[name].replace("\r\n", "\n")
            for name in _FIELDS
            if fields.get(name, "").strip()
        }
        if self.step is None:
            self.fields.pop("step", None)

    def __getitem__(self, field: str) -> str:
        return self.fields.get(field, "")

    def changed(self, fields: Mapping[str, str]) -> "Question":
        return Question({**self.fields, **fields})

    def under(self, rules: Edition) -> "Question":
        """The same question about other rules, and off the walk."""
        return self.changed(dict.fromkeys(("step", *RULE_FIELDS), "") | fields_of(rules))

    def whole(self, field: str, usual: int) -> int:
        """A number chosen from a list, or `usual` if the address has none or a wrong one."""
        try:
            return int(self[field])
        except ValueError:
            return usual

    @cached_property
    def step(self) -> walk.DesignStep | None:
        """Its step of the walk, if it is on one. Starting from another edition leaves the walk."""
        step = walk.steps().get(self["step"])
        if step and changes_of(step.rules)["extends"] == (self["edition"] or NAMES[0]):
            return step
        return None

    @cached_property
    def before(self) -> Edition:
        """What changes are measured against: the step of the walk, or else the edition."""
        return self.step.rules if self.step else edition_in(self.fields)

    @cached_property
    def after(self) -> Edition:
        """The rules in question: the edition, with every change that the fields make."""
        rules = rules_in(self.fields)
        if not self["name"] and rules.replace(name=self.before.name) == self.before:
            return self.before
        return rules
