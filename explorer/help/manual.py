"""The pages of the manual, which are the files of `docs`, and their Markdown as HTML."""

import re
from dataclasses import dataclass
from functools import cache
from importlib import metadata, resources
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

MANUAL_FOLDER = Path(str(resources.files("explorer.manual")))


@dataclass(frozen=True)
class Page:
    name: str
    """What a link calls it, such as `lab-1.md`."""
    markdown: str

    @property
    def title(self) -> str:
        return re.sub(r"^#+ *|[`\\]", "", self.markdown.partition("\n")[0])


@cache
def manual_pages() -> dict[str, Page]:
    """In the order of the README's table, which an installation has as its description."""
    readme = str(metadata.metadata("pukeko").json["description"])
    listed = re.findall(r"\(docs/([^)#]+)\)", readme.partition("## Manual")[2])
    paths = sorted(MANUAL_FOLDER.glob("*.md"), key=lambda path: ([*listed, path.name].index(path.name), path.name))
    return {path.name: Page(path.name, path.read_text(encoding="utf-8")) for path in paths}


def link_about(tab: str) -> str:
    """The page that is named after a tab, or has it in its title, or else the tab's part of the Explorer's page."""
    for page in manual_pages().values():
        if page.name == f"{anchor(tab)}.md" or re.match(rf"(The )?{re.escape(tab)}\b", page.title):
            return page.name
    return f"explorer.md#{anchor(tab)}"


def anchor(heading: str) -> str:
    """A heading's anchor, formed as on the web, where the same pages are read."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def page_html(page: Page) -> str:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = parser.parse(page.markdown)
    for token, following in pairwise(tokens):
        if token.type == "heading_open" and following.children is not None:
            # Qt scrolls only to a named anchor that has some text in it.
            following.children.insert(0, Token("link_open", "a", 1, attrs={"name": anchor(following.content)}))
            following.children.append(Token("link_close", "a", -1))
        elif token.type == "table_open":
            token.attrs.update(cellspacing=0, cellpadding=6)
        elif token.type == "fence":
            token.content = token.content.rstrip("\n")
    markup = str(parser.renderer.render(tokens, parser.options, {}))
    # Links to the web or to the project's source lead nowhere from here.
    markup = re.sub(r'<a href="(?:\w+://|\.\./)[^"]*">(.*?)</a>', r"\1", markup, flags=re.DOTALL)
    # In Qt only a table cell has padding. And a picture would stretch the spacing of its line.
    markup = markup.replace("<pre>", '<table width="100%" cellpadding="9"><tr><td class="code"><pre>')
    return markup.replace("</pre>", "</pre></td></tr></table>").replace("<p><img", '<p class="picture"><img')
