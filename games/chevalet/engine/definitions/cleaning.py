"""From a raw gloss to one short sentence.

The source lost the Wiktionnaire's templates, which leaves holes, and kept pieces of its captions
and footnotes. A gloss loses an emptied aside, is cut before its damage, or is dropped.
"""

import html
import re

LONGEST = 170
# Less than this, of a sentence that had to be cut, says too little.
SHORTEST_CUT = 20

_CAPITAL = "A-ZÀÂÇÉÈÊÎÔŒ"
_NO_ABBREVIATION = "".join(
    rf"(?<!\b(?:{it})\.)"
    for it in ("[A-Z]", "av|cf|cv|ex|St|vs", "anc|apr|env|ssp|var", "resp", "subsp")
)
# A template, a caption with its sense's number, what joined two lost labels, or led to one.
_HEAD = re.compile(
    r"^(?:[\s,:;.]+|\{\{[^{}]*\}\}|(?:thumb|vignette)\|.*?\((?:sens [^()]*|\d+)\)"
    rf"|(?:ou|et|puis|voire|sauf|parfois) (?=[{_CAPITAL}(])|(?:En|À|Au) ,)+"
)
# A caption, a footnote, a remark or a second sentence.
_TAIL = re.compile(
    rf"thumb\||vignette\||https?://|\{{\{{|\(?Note ?:| [—→] |\.(?<=[a-zé)]\.)[{_CAPITAL}]"
    rf"|\.{_NO_ABBREVIATION}(?:(?<=[a-zé]{{5}}\.) | [{_CAPITAL}(])"
)
_EMPTY = re.compile(
    r" ?\((?:[\s,;]*|[^()]*\b(?:dans|selon|[Pp]ar|[Vv]oir)[ ,]+)\)|(?<=[,;])(?: ?[,;])+"
)
# An aside that only led to a lost name or formula. The sentence stands without it.
_ASIDE = re.compile(
    r"(?:(?:,? (?:et|ou)|,)? (?:"
    r"(?:(?:aussi|ainsi|encore|également|parfois|souvent|autrefois|plus|\w+ment) )*"
    r"(?:appelé|dit|(?:dé|sur)?nommé|noté)e?s?(?: aussi)?"
    r"|(?:de|dont la) formule(?: (?:brute|chimique|générale|idéale|(?:semi-)?développée))*(?: est)?"
    r"|de nom scientifique|d[eu] (?:genre|type)|de la famille"
    r"))+(?= [,.)])"
)
_DAMAGE = re.compile(
    # Markup, or a footnote that is welded to the last word.
    rf"[][{{}}|<>#=*\\_]|[a-zé]{{3}}[{_CAPITAL}]"
    # A hole: « Résection chirurgicale du . », « Disciple de et de Luther ».
    r"|« ?»|(?<![\w’-])(?:[dl]’(?![\w«“])"
    r"|(?:[Dd]e|Du|à|en|par|pour|comme|avec|chez|contre|dans|selon|sous|sur|d’après|dont|qu[ei]"
    r"|est|sont|concerne|Voir|s(?:on|a|es)|formule|symbole|l’espèce) [,.)]"
    # « Féminin de le » names the word, and lacks nothing.
    r"|(?!(?<=de )le\.)(?:du|des|aux?|l[ae]|les|(?:d’)?une?|et|ou)(?: [,.;:)]|\.?$)"
    r"|(?:de|du|des|aux?|la|les) (?:de|du|des|et|aux?|à|en|qui|dans|pour)(?![\w-])"
    r"|(?:du|des|aux?) (?:l[ae]|les) |(?:du|au|aux|le) siècles?\b(?! d))"
)
# It leans on a sense that may not be shown, or only sends elsewhere.
_DEPENDENT = re.compile(
    r"(?:Voir (?:de|d’|aussi)|Cf\b|Définition manquante|Il (?:se dit|s’emploie))"
)
# The start of a clause whose rest was cut.
_OPENED = re.compile(r",? (?:qui|c’est-à-dire)$")
_BRACKETS = re.compile(r" ?\([^()]*\)")
_BREAKABLE = re.compile(r" (?=[:;?!»])|(?<=«) ")


def clean(gloss: str) -> str | None:
    """Return the sound part of a gloss's first sentence, if it has one.

    >>> clean("Attraper, , saisir. Il est familier.thumb|Un chat")
    'Attraper, saisir.'
    >>> clean("Résection chirurgicale du .")
    """
    text = _HEAD.sub("", " ".join(html.unescape(gloss).replace("'", "’").split()))
    text = _ASIDE.sub("", _EMPTY.sub("", _first_sentence(text))).strip()
    if damage := _DAMAGE.search(text):
        text = _whole_clauses(text[: damage.start()])
    elif text.endswith(":") and len(text) > 2 * SHORTEST_CUT:
        # It introduces examples, which are gone.
        return None
    text = text.replace(" ,", ",").replace(" )", ")").rstrip(" ,;:.")
    if len(text) > LONGEST or text.count("(") != text.count(")"):
        text = _shorten(text)
    if _DEPENDENT.match(text) or len(_BRACKETS.sub("", text)) < 2:
        return None
    text = _BREAKABLE.sub("\xa0", text[0].upper() + text[1:] if text[0] < "ɐ" else text)
    return text if text.endswith(("…", "?", "!")) else f"{text}."


def _first_sentence(text: str) -> str:
    tail = _TAIL.search(text)
    # With its full stop, as a space before it is all that shows a hole.
    return text[: tail.start() + tail[0].startswith(".")] if tail else text


def _whole_clauses(text: str) -> str:
    end = max(text.rfind(", "), text.rfind(" ;"), text.rfind(" ("))
    return _OPENED.sub("", text[:end]) if end >= SHORTEST_CUT else ""


def _shorten(text: str) -> str:
    text = re.split("[()]", _BRACKETS.sub("", text))[0].strip(" ,;:")
    if len(text) <= LONGEST:
        return text
    clauses = _whole_clauses(text[:LONGEST])
    return f"{clauses if len(clauses) > LONGEST / 2 else text[: text.rfind(' ', 0, LONGEST)]}…"
