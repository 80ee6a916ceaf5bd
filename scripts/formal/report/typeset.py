"""Markdown with LaTeX in it, as HTML with MathML in it. No text becomes markup on the way."""

import html
import re
from collections.abc import Callable, Iterator
from typing import Any
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element
from latex2mathml.symbols_parser import convert_symbol
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

# With these, `\href`, `\style` and `\class` would reach into the page.
_PAGE_ATTRIBUTES = ("href", "style", "class", "id", "xmlns")
# Browsers would break the line between the two.
_FORMULA_AND_STOP = re.compile(r'<math display="inline">(?:(?!</math>).)*</math>[.,;:)]+')
_BREAKS = set("=≠<>≤≥≈∈⊆→⇒⟹⟺+−,;:")
_CLOSERS = set(")]}|‖⟩∞!′")
_SHORT = 6
"""A formula of at most so many symbols stays in one piece."""


def _set_as_tex_does(element: Element) -> None:
    """Mend the symbols that browsers would set differently from TeX."""
    text = element.text or ""
    if element.tag == "mi" and re.fullmatch("[Α-Ω]", text):
        element.attrib.setdefault("mathvariant", "normal")
    elif element.tag == "mi" and re.fullmatch("[a-z]{2,}", text):  # such as log
        element.tag = "mo"
        element.attrib.update(lspace="0.1em", rspace="0.1em")
    elif element.tag == "mo" and text in ("/", "∞", "|", "‖"):
        element.attrib.update(lspace="0", rspace="0")
    elif element.tag == "msup" and html.unescape(element[1].text or "") == "′":
        element.tag = "mrow"  # the character is raised already
    elif text == "1" and element.get("mathvariant") == "double-struck":
        element.text = "𝟙"


def formula(latex: str, *, block: bool = False) -> Markup:
    """A formula as MathML or, if it cannot be typeset, as its source marked `untypeset`."""
    source = Markup('<code class="untypeset">{}</code>').format(latex)
    # latex2mathml picks a font's own characters only for an argument in braces.
    braced = re.sub(r"(\\math(?:bb|bf|cal|frak|scr))\s+(\w)", r"\1{\2}", " ".join(latex.split()))
    try:
        math = convert_to_element(braced, display="block" if block else "inline")
    except Exception:  # latex2mathml's exceptions have no common base
        return source
    for element in math.iter():
        # latex2mathml leaves character references in the text, and unknown commands as they are.
        element.text = html.unescape(element.text or "")
        if element.text.startswith("\\") and (symbol := convert_symbol(element.text)):  # after \big
            element.text = chr(int(symbol, 16))
        if element.text.startswith("\\") and len(element.text) > 1:
            return source
        _set_as_tex_does(element)
        for name in _PAGE_ATTRIBUTES:
            element.attrib.pop(name, None)
    pieces = Markup("".join(tostring(each, "unicode", method="html") for each in _split(math)))
    return Markup('<span class="display">{}</span>').format(pieces) if block else pieces


def _split(math: Element) -> Iterator[Element]:
    """A formula in pieces that end with a relation, a sign or a comma. No browser breaks inside."""
    style = {"displaystyle": "true"} if math.get("display") == "block" else {}
    breaks = _BREAKS if style else _BREAKS - {","}
    row = list(math[0]) if len(math) == 1 and math[0].tag == "mrow" else list(math)
    piece = Element("math", {"display": "inline"} | style)
    for element in row:
        follows_operand = len(piece) and (piece[-1].tag != "mo" or piece[-1].text in _CLOSERS)
        piece.append(element)
        is_break = element.tag == "mo" and element.text in breaks and follows_operand
        if is_break and len(row) > _SHORT and element is not row[-1]:
            element.set("form", "infix")
            piece.append(Element("mrow"))  # an operator at the end would get no space
            yield piece
            piece = Element("math", piece.attrib)
    yield piece


# The render rules give `str`: added to `Markup`, the HTML around them would be escaped.
def _render_math(_: object, tokens: list[Token], at: int, *__: object) -> str:
    return str(formula(tokens[at].content, block=tokens[at].type != "math_inline"))


def _render_code(_: object, tokens: list[Token], at: int, __: object, env: dict[str, Any]) -> str:
    code = Markup("<code>{}</code>").format(tokens[at].content)
    target = env["link"](tokens[at].content)
    return str(Markup('<a href="{}">{}</a>').format(target, code) if target else code)


def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
    parser.use(dollarmath_plugin, allow_labels=False, double_inline=True)
    for rule in ("math_inline", "math_inline_double", "math_block"):
        parser.add_render_rule(rule, _render_math)
    parser.add_render_rule("code_inline", _render_code)
    return parser


_PARSER = _parser()


def markdown(
    text: str, link: Callable[[str], str | None] = lambda _: None, *, inline: bool = False
) -> Markup:
    """Render a docstring. `link` gives the address, if any, for a name in backticks."""
    render = _PARSER.renderInline if inline else _PARSER.render
    page = render(text, {"link": link})
    return Markup(_FORMULA_AND_STOP.sub(r'<span class="together">\g<0></span>', page))
