"""A document as one HTML file that needs nothing else: no script, no font and no link."""

import re
from base64 import b64encode
from html import escape

from core.documents.blocks import Figure
from core.documents.illustrated import DOTS_PER_PIXEL, Illustrated, png_size
from core.documents.markup import Markup, Palette
from core.documents.maths import Fraction

_STYLE = """
    body { font: 15px/1.45 system-ui, "Segoe UI", sans-serif; color: #1d2130; background: white;
           max-width: 58em; margin: 2.5em auto; padding: 0 1.5em; }
    h1 { font-size: 2em; margin-bottom: 0.1em; }
    h2 { font-size: 1.4em; margin-top: 2em; padding-bottom: 0.2em; border-bottom: 2px solid #3b4acb; }
    h3 { font-size: 1.12em; margin-top: 1.6em; }
    h4 { font-size: 1em; margin: 1.2em 0 0.3em; }
    h2, h3, h4 { break-after: avoid; }
    pre { font: 12px/1.35 Consolas, Menlo, "DejaVu Sans Mono", monospace; background: #f5f6fa; padding: 1em;
          border-radius: 6px; overflow-x: auto; }
    figure { margin: 1em 0; }
    figure, .equation, tr { break-inside: avoid; }
    img { max-width: 100%; }
    .equation td { vertical-align: baseline; }
    .fraction { display: inline-grid; vertical-align: middle; text-align: center; margin: 0 0.15em; line-height: 1.25; }
    .fraction > :first-child { border-bottom: 1px solid; padding: 0 0.15em; }
    @media print { body { font-size: 10pt; margin: 0; } pre { font-size: 7.5pt; white-space: pre-wrap; } }
"""
_EMBEDDED_STYLE = """
    body { font-size: 14px; max-width: none; margin: 0; padding: 0.6em 1em; border-radius: 6px; overflow-x: auto; }
    h2 { margin-top: 0.8em; }
    pre { color: inherit; white-space: pre; margin: 0.5em 0; }
    table { color: inherit; font-size: inherit; margin-left: 0; table-layout: auto; }
    tr { background: none !important; }
    .equation td, [align=left] { text-align: left; }
"""


def web_page(content: Illustrated) -> str:
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(content.title)}</title>\n<style>{Palette().style_sheet()}{_STYLE}</style>\n</head>\n"
        f"<body>\n{_BrowserMarkup(content).document(content.document)}\n</body>\n</html>\n"
    )


def embedded(content: Illustrated) -> str:
    """For a notebook. Its rules apply within it alone, it is on white in any theme, and `$` starts no formula."""
    sheet = re.sub(r"@media.*", "", f"{Palette().style_sheet()}{_STYLE}{_EMBEDDED_STYLE}")
    rules = (
        ",".join(f".pukeko {each.strip()}".removesuffix(" body") for each in selectors.split(","))
        + " ".join(body.split())
        for selectors, body in re.findall(r"([^{}]+)(\{[^}]*\})", sheet)
    )
    inside = _BrowserMarkup(content).document(content.document)
    return f'<style>{"".join(rules)}</style><div class="pukeko mathjax_ignore tex2jax_ignore">{inside}</div>'


class _BrowserMarkup(Markup):
    def __init__(self, content: Illustrated) -> None:
        self._images = iter(content.images)

    def fraction(self, fraction: Fraction) -> str:
        top, bottom = self.rich(fraction.top), self.rich(fraction.bottom)
        return f'<span class="fraction"><span>{top}</span><span>{bottom}</span></span>'

    def figure(self, figure: Figure) -> str:
        png = next(self._images)
        caption = escape(figure.caption)
        dots, _ = png_size(png)
        source = f"data:image/png;base64,{b64encode(png).decode()}"
        image = f'<img alt="{caption}" width="{round(dots / DOTS_PER_PIXEL)}" src="{source}">'
        return f'<figure>{image}<figcaption class="aside">{caption}</figcaption></figure>'
