"""Which of the lines of prose before some data, if any, is the name of a new character."""

from typing import NamedTuple

from highfive.sheets.blocks import BOLD, Block, Doubt
from highfive.sheets.guess import first_answer
from highfive.sheets.guess import vocabulary as words
from highfive.sheets.guess.layout import prose
from highfive.sheets.guess.layout.page import Page, is_fighter, taken_as_name
from highfive.sheets.guess.meaning import items, lists, names, sections
from highfive.sheets.markup import without_emoji
from highfive.sheets.sheet import UNNAMED
from highfive.text import fold


class FoundName(NamedTuple):
    name: Block | None
    """None if the data is more of the current character's."""
    doubt: Doubt | None = None
    about: Block | None = None
    """The line that the doubt is about, if that is not the name."""


class Gap:
    """The prose between one line of data and the next."""

    def __init__(self, page: Page, data: Block) -> None:
        self.page, self.data, self.last = page, data, page.held[-1]
        self.coming = page.data_from(page.at)
        self.is_new = not page.current or page.repeats(self.coming)
        """Whether the data must be another character's."""
        self.lines = [each for each in page.held if each.is_prose and not self._heads(each)]
        self.headings = [each for each in self.lines if each.level and self._is_outer(each)]
        self.plain = [each for each in self.lines if not each.level and self._could_name(each)]
        self.openers = [each for each in self.plain if self._opens(each)]
        self.proper = [each for each in self.openers if names.is_capitalised(each.text)]

    def _heads(self, line: Block) -> bool:
        """Whether a line opens a section. Styled as the last name was, it may be the next name."""
        page, word = self.page, fold(line.text).rstrip(":")
        if not sections.opened_by(line):
            return False
        is_only = not any(is_likely_name(each) and each.level == line.level for each in page.held)
        if word in words.PLAIN_SECTIONS or not word.isalpha() or not is_only:
            return True
        # A heading such as Karma is a section only if that stat comes next.
        is_idle = word in words.NUMBERS and not any(it.kind == "number" for it in self.coming[:1])
        if not page.current:
            return not (is_idle and (page.has_several or names.looks_like_title(page.held[0].text)))
        return not (line.level == page.level and (self.is_new or is_idle))

    def _is_outer(self, heading: Block) -> bool:
        return self.is_new or not 0 < self.page.level < heading.level

    def _is_nested(self, line: Block) -> bool:
        """Whether the data is indented under the line, which is not itself under a name."""
        if line is not self.last or self.data.indent <= line.indent:
            return False
        under_name = any(map(is_likely_name, self.page.held[-2:-1]))
        return line.opens or line.text.endswith(":") or not under_name

    def _could_name(self, line: Block) -> bool:
        if line.listed and not self._is_nested(line):
            return False
        key = fold(without_emoji(line.text).rstrip(":"))
        is_label = items.is_keyword(key) and key not in words.SOMEONE
        heads_data = is_label and not self.is_new and (line.text.endswith(":") or not line.opens)
        return names.could_be_name(line.text) and not heads_data

    def _opens(self, line: Block) -> bool:
        if not (line.opens or self._is_nested(line)):
            return False
        return self.is_new or not (line.text.endswith(":") or self.page.level)


def settle(page: Page, data: Block) -> None:
    """Place the held lines, and see that the data has a character to go to."""
    choice = first_answer(RULES, Gap(page, data)) if page.held else None
    held, page.held = page.held, []
    heads_data = next((block for block in reversed(held) if block.level), None)
    for block in held:
        if choice and block is choice.name:
            name = block.text.rstrip(":")
            if not is_named_again(page, name):
                page.begin(page.counted(name), block)
                page.doubt(block, _doubt_about_name(block))
        elif choice and block is choice.about and choice.doubt:
            prose.place_quietly(page, block)
        else:
            prose.place(prose.Held(page, block, block is heads_data or block is held[-1]))
    if choice and (doubted := choice.about or choice.name):
        page.doubt(doubted, choice.doubt)
    if not page.current:
        title, page.outline.title, page.title = page.outline.title, "", None
        page.begin(names.counted(title or UNNAMED), data)
        page.outline.characters[-1].nameless = True
        if not title:
            page.doubt(data, Doubt("No name comes before the traits. Put one on the line above."))


def _doubt_about_name(block: Block) -> Doubt | None:
    if ": " not in names.without_facts(block.text)[0] or block.level:
        return None
    return taken_as_name(block.text)


def is_likely_name(block: Block) -> bool:
    if not block.is_prose or sections.opened_by(block) or names.looks_like_title(block.text):
        return False
    return names.could_be_name(block.text) and (block.opens or bool(block.level))


def is_same_name(one: str, other: str) -> bool:
    return fold(without_emoji(one)) == fold(without_emoji(other))


def is_named_again(page: Page, name: str) -> bool:
    """Whether the body of a note opens with the name that its front matter has given."""
    current = page.current
    if not current or not current.block.front:
        return False
    short, long = sorted((fold(without_emoji(text)) for text in (name, current.name)), key=len)
    return long == short or long.startswith((f"{short} ", f"{short}s ", f"{short},"))


def _still_waiting(gap: Gap) -> FoundName | None:
    current = gap.page.current
    waits = current and not current.subjects and not current.copies
    return FoundName(None) if waits and not any(each.level for each in gap.page.held) else None


def _name_under_title(gap: Gap) -> FoundName | None:
    if not gap.headings or gap.headings[-1].level != 1 or gap.data.opens:
        return None
    heading = gap.headings[-1]
    is_next = gap.plain == [gap.last] and names.looks_like_title(heading.text)
    if not (gap.last in gap.proper or (is_next and names.is_capitalised(gap.last.text))):
        return None
    if names.looks_like_concept(gap.last.text) and not _is_title(gap, heading.text):
        return _with_concept(heading, gap.last)
    return FoundName(gap.last)


def _is_title(gap: Gap, text: str) -> bool:
    return names.looks_like_title(text) or gap.page.has_several


def _heading(gap: Gap) -> FoundName | None:
    """Below a title and a name, a deeper heading is a section: # Party, ## Ann, ### Moves."""
    real = [each for each in gap.headings if each.level < BOLD or names.is_capitalised(each.text)]
    levels = sorted({each.level for each in real or gap.headings})
    if not levels:
        return None
    last_at = {each.level: each for each in gap.headings}
    if gap.page.level in levels or len(levels) == 1:
        name = last_at[gap.page.level if gap.page.level in levels else levels[0]]
        if 0 < gap.page.level < name.level:
            return FoundName(name, taken_as_name(name.text))
        return FoundName(name, _doubt_about_plural(gap, name))
    outer, inner = last_at[levels[0]], last_at[levels[1]]
    if _is_title(gap, outer.text) or is_fighter(gap.coming):
        return FoundName(inner)
    among_sections = inner.level in gap.page.section_levels
    like_section = _is_like_section(inner, outer) or _is_lone_plural(gap, inner)
    return FoundName(outer if among_sections or (like_section and inner is gap.last) else inner)


def _is_like_section(line: Block, name: Block) -> bool:
    """Whether a line has a colon or an emoji that the name above lacks, as in `At sea:`."""
    if line.text.endswith(":") and not name.text.endswith(":"):
        return not names.is_capitalised(line.text) or names.is_plural(line.text)
    return _opens_with_emoji(line) and not _opens_with_emoji(name)


def _opens_with_emoji(line: Block) -> bool:
    return not without_emoji(line.text[0])


def _is_lone_plural(gap: Gap, line: Block) -> bool:
    if any(item.is_known for item in gap.coming) or names.counted(line.text).copies:
        return False
    return names.is_plural(line.text) and not line.text.endswith("as")


def _doubt_about_plural(gap: Gap, name: Block) -> Doubt | None:
    could_head = items.is_keyword(fold(name.text)) or _is_lone_plural(gap, name)
    if sections.opened_by(name):
        return taken_as_name(name.text)
    if gap.is_new or " " in name.text or not could_head:
        return None
    return taken_as_name(name.text)


def _after_labelled_line(gap: Gap) -> FoundName | None:
    """`Knack - Never seasick` is no name, if the line under it could be."""
    if len(gap.plain) < 2 or gap.plain[-2] not in gap.openers or gap.last in gap.openers:
        return None
    label, name = gap.plain[-2:]
    pair = lists.label_and_value(label.text)
    if not pair or pair[1].lower().startswith("the ") or not names.is_capitalised(name.text):
        return None
    return FoundName(name, taken_as_name(name.text, "concept"))


def _styled_section(gap: Gap) -> FoundName | None:
    page = gap.page
    line = gap.last
    if line not in gap.openers:
        return None
    earlier = [each for each in gap.proper if each is not line and is_likely_name(each)]
    if earlier:
        could_head = not page.has_several or page.times_said[line.text] > 1
        owner = earlier[-1]
    elif page.current:
        could_head, owner = not gap.is_new, page.current.block
    else:
        return None
    if not could_head or is_fighter(gap.coming) or not _is_like_section(line, owner):
        return None
    return FoundName(owner if earlier else None, prose.as_section(line), about=line)


def _name_and_concept(gap: Gap) -> FoundName | None:
    """Two paragraphs of a few words are a title and a name, or a name and a concept."""
    if len(gap.proper) < 2:
        return None
    first, second = gap.proper[-2:]
    if names.looks_like_title(first.text) or names.marked_count(first.text).copies:
        return None
    after = gap.page.held[gap.page.held.index(second) + 1 :]
    following = after[0] if after else gap.data
    if not following.opens or second.text.endswith(":"):
        return None
    if any(each.is_prose and not sections.opened_by(each) for each in after):
        return None
    page = gap.page
    is_calling = names.looks_like_concept(second.text)
    if is_calling and page.current:
        return FoundName(first)
    if page.has_several and not (is_calling and page.concepts > 1):
        return None
    if not is_calling and (after or " " not in second.text or first.text.startswith("The ")):
        return None
    return _with_concept(first, second)


def _with_concept(name: Block, concept: Block) -> FoundName:
    doubt = Doubt(f"is taken as the concept of {name.text}.", concept.text, "concept name")
    return FoundName(name, doubt, about=concept)


def _capitalised_opener(gap: Gap) -> FoundName | None:
    if not gap.proper:
        return None
    name = gap.proper[-1]
    in_list = gap.page.double_spaced and any(map(sections.opened_by, gap.page.held[:-1]))
    if in_list and not gap.is_new and not is_fighter(gap.coming):
        return None
    return FoundName(name, _doubt_about_plural(gap, name))


def _first_words(gap: Gap) -> FoundName | None:
    if gap.page.current:
        return None
    if found := gap.openers or gap.plain:
        return FoundName(found[0])
    first = next(iter(gap.lines), gap.page.held[0])
    if not first.is_prose or first.cells or gap.page.outline.title:
        return None
    label = fold(first.text.rstrip(":"))
    if sections.kind(first.text) and label.split()[-1] in words.PLAIN_SECTIONS:
        return None
    if first.listed and names.could_be_name(first.text):
        return FoundName(first)
    return FoundName(first, taken_as_name(first.text))


def _lower_case_opener(gap: Gap) -> FoundName | None:
    if not gap.openers:
        return None
    name = gap.openers[-1]
    if gap.is_new:
        return FoundName(name)
    if name is not gap.last or gap.data.opens:
        return None
    if len(name.text.split()) == 1:
        return FoundName(name, _doubt_about_plural(gap, name))
    return FoundName(name, taken_as_name(name.text))


def _capitals_before_repeat(gap: Gap) -> FoundName | None:
    capitalised = [each for each in gap.plain if names.is_capitalised(each.text)]
    return FoundName(capitalised[-1]) if gap.is_new and capitalised else None


RULES = (
    _still_waiting,
    _name_under_title,
    _heading,
    _after_labelled_line,
    _styled_section,
    _name_and_concept,
    _capitalised_opener,
    _first_words,
    _lower_case_opener,
    _capitals_before_repeat,
)
