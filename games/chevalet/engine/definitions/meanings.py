"""What a word on tiles means, and what other forms it has."""

from collections.abc import Iterable
from pathlib import Path

from ..base_forms import Form
from ..inflections import forms_of, possible_bases
from ..manners import offensive_words
from ..spelling import fold
from . import store
from .store import Article, key_of

# In a shorter word, another accent makes another word: « mur », « mûr ».
SHORTEST_WITH_VARIANTS = 6

Meanings = dict[Form, tuple[str, ...]]


def meanings(word: str, known: Iterable[Form], path: Path) -> Meanings:
    """Return the senses of each form that the dictionary knows, then of any others."""
    found: Meanings = dict.fromkeys(known, ())
    if word in offensive_words():
        return found
    keys = {word, word.removesuffix("S"), *(key_of(base) for _, base in found)}
    articles = {it.entry.stem: it for it in store.read(path, keys) or ()}
    for form in list(found):
        if article := _article_of(form.base, articles):
            found[form] = _senses(form.written, article)
        # The dictionary files « cuisinière » under « cuisinier », but it has senses of its own.
        own = articles.get(form.written) or articles.get(_singular(form))
        if own and own is not article:
            found.setdefault(Form(form.written, own.entry.stem), own.senses.of_the_word)
    if not any(found.values()):
        for written, guessed in _guesses(word, path):
            found[Form(written, guessed.entry.stem)] = _senses(written, guessed)
    return found


def relatives(word: str, path: Path) -> list[str]:
    """Return the other forms of a word, as they are written. No two spell the same tiles."""
    forms: dict[str, str] = {}
    for _, article in _guesses(word, path):
        for form in forms_of(article.entry):
            forms.setdefault(fold(form), form)
    return [form for tiles, form in forms.items() if tiles != word]


def _guesses(word: str, path: Path) -> list[tuple[str, Article]]:
    """Return the headwords that these tiles spell, or else those that they are a form of."""
    articles = store.read(path, possible_bases(word)) or ()
    if exact := [(it.entry.stem, it) for it in articles if fold(it.entry.stem) == word]:
        return exact
    return [(form, it) for it in articles for form in forms_of(it.entry) if fold(form) == word]


def _article_of(base: str, articles: dict[str, Article]) -> Article | None:
    if base in articles or len(base) < SHORTEST_WITH_VARIANTS:
        return articles.get(base)
    return next((it for stem, it in articles.items() if key_of(stem) == key_of(base)), None)


def _singular(form: Form) -> str:
    is_conjugated = form.base.endswith(("er", "ir", "re"))
    if is_conjugated and not form.written.endswith(("és", "ées", "ères")):
        return form.written
    return form.written.removesuffix("s")


def _senses(written: str, article: Article) -> tuple[str, ...]:
    base, (of_the_word, of_the_verb) = article.entry.stem, article.senses
    if fold(written) == key_of(base):
        return of_the_word
    if written in (f"{base}s", f"{base[:-2]}ère", f"{base[:-2]}ères"):
        return tuple(it for it in of_the_word if it not in of_the_verb) or of_the_word
    return of_the_verb or of_the_word
