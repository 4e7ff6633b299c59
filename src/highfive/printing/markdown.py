"""Users' Markdown as HTML that runs nothing and fetches nothing."""

from functools import cache

from markdown_it import MarkdownIt


@cache
def markdown(breaks: bool) -> MarkdownIt:
    """Markdown that leaves HTML, links and pictures as the text that was typed."""
    parser = MarkdownIt("commonmark", {"html": False, "breaks": breaks})
    parser.enable(["table", "strikethrough"])
    return parser.disable(["link", "image", "autolink", "reference"])
