"""From a raw gloss to one short sentence.

The source lost the Wiktionnaire's templates, which leaves holes, and kept pieces of its captions
and footnotes. A gloss is cut before its damage, or dropped.
"""

import html
import re

LONGEST = 170
# Less than this, of a sentence that had to be cut, says too little.
SHORTEST_CUT = 20

_CAPITAL = "A-ZÀÂÇÉÈÊÎÔŒ"
# A template, a caption with its sense's number, or what joined two lost labels.
_HEAD = re.compile(
    r"^(?:[\s,:;.]+|\{\{[^{}]*\}\}|(?:thumb|vignette)\|.*?\((?:sens [^()]*|\d+)\)"
    rf"|(?:ou|et|puis|voire|sauf|parfois) (?=[{_CAPITAL}(]))+"
)
# A caption, a footnote, a remark or a second sentence.
_TAIL = re.compile(
    rf"thumb\||vignette\||https?://|\{{\{{|\(?Note ?:| [—→] |\.(?<=[a-zé)]\.)[{_CAPITAL}]"
    r"|\.(?<=[a-zé]{5}\.) "
    rf"|\.(?<!\b[A-Z]\.)(?<!\b(?:av|cf|ex|St)\.)(?<!\b(?:apr|env)\.) [{_CAPITAL}(]"
)
_EMPTY = re.compile(r" ?\([\s,;]*\)|(?<=[,;])(?: ?[,;])+")
_DAMAGE = re.compile(
    # Markup, or a footnote that is welded to the last word.
    rf"[][{{}}|<>#=*\\_]|[a-zé]{{3}}[{_CAPITAL}]"
    # A hole: « Résection chirurgicale du . », « Disciple de et de Luther ».
    r"|« ?»|(?<![\w’-])(?:[dl]’(?![\w«“])"
    r"|(?:de|à|en|par|pour|comme|formule|symbole) [,.)]"
    r"|(?:du|des|aux?|l[ae]|les|(?:d’)?une?|et|ou)(?: [,.;:)]|\.?$)"
    r"|(?:de|du|des|aux?|la|les) (?:de|du|des|et|aux?|à|en|qui|dans|pour)(?![\w-])"
    r"|(?:du|des|aux?) (?:l[ae]|les) |(?:du|au|aux|le) siècles?\b(?! d))"
)
# It leans on a sense that may not be shown, or only sends elsewhere.
_DEPENDENT = re.compile(
    r"(?:Voir (?:de|d’|aussi)|Cf\b|Définition manquante|Il (?:se dit|s’emploie))"
)
_BRACKETS = re.compile(r" ?\([^()]*\)")
_BREAKABLE = re.compile(r" (?=[:;?!»])|(?<=«) ")


def clean(gloss: str) -> str | None:
    """Return the sound part of a gloss's first sentence, if it has one.

    >>> clean("Attraper, , saisir. Il est familier.thumb|Un chat")
    'Attraper, saisir.'
    >>> clean("Résection chirurgicale du .")
    """
    text = _HEAD.sub("", " ".join(html.unescape(gloss).replace("'", "’").split()))
    text = _EMPTY.sub("", _TAIL.split(text, 1)[0]).strip()
    if damage := _DAMAGE.search(text):
        text = _whole_clauses(text[: damage.start()])
    elif text.endswith(":") and len(text) > 2 * SHORTEST_CUT:
        # It introduces examples, which are gone.
        return None
    text = text.replace(" ,", ",").rstrip(" ,;:.")
    if len(text) > LONGEST or text.count("(") != text.count(")"):
        text = _shorten(text)
    if _DEPENDENT.match(text) or len(_BRACKETS.sub("", text)) < 2:
        return None
    text = _BREAKABLE.sub("\xa0", text[0].upper() + text[1:] if text[0] < "ɐ" else text)
    return text if text.endswith(("…", "?", "!")) else f"{text}."


def _whole_clauses(text: str) -> str:
    end = max(text.rfind(", "), text.rfind(" ;"), text.rfind(" ("))
    return text[:end] if end >= SHORTEST_CUT else ""


def _shorten(text: str) -> str:
    text = re.split("[()]", _BRACKETS.sub("", text))[0].strip(" ,;:")
    if len(text) <= LONGEST:
        return text
    clauses = _whole_clauses(text[:LONGEST])
    return f"{clauses if len(clauses) > LONGEST / 2 else text[: text.rfind(' ', 0, LONGEST)]}…"
