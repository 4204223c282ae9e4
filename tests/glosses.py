"""A few glosses of our own, in the place of the Wiktionnaire's half million."""

from functools import cache

from games.chevalet.engine.definitions.building import make_articles

GLOSSES = {
    "moule": ["Coquillage.", "Sexe des femmes.", "Pièce du .", "Chance.", "Forme creuse.", "Bois."],
    "boucher": ["Marchand de viande.", "Homme cruel.", "Mauvais chirurgien.", "Fermer un trou."],
    "lever": ["Hausser.", "Ôter.", "Recruter.", "Moment où le jour paraît."],
    "feria": ["Variante orthographique de féria."],
    "féria": ["Fête du Midi."],
    "zig": ["Variante de zag."],
    "zag": ["Variante de zig."],
    "cuisinier": ["Celui qui cuisine."],
    "cuisinière": ["Fourneau."],
    "week-end": ["Samedi et dimanche."],
    "boche": ["Allemand."],
    "alboche": ["Synonyme de boche."],
    "côté": ["Partie droite ou gauche d'un corps, R&D comprise."],
    "coter": ["Donner une note."],
    "rater": ["Manquer son but."],
    "écrin": ["Coffret à bijoux."],
    "ka": ["Double d’un mort, en Égypte."],
    # Words that the dictionary lacks.
    "kern": ["Fantassin irlandais."],
    "zouquer": ["Danser le zouk."],
    "zorbal": ["Relatif aux zorbes."],
    "zorbalement": ["De manière zorbale."],
    # And their models.
    "marquer": ["Faire une marque."],
    **{noun: ["Chose."] for noun in ("balcon", "jardin", "ruban", "frein")},
    **{word: ["Relatif à une chose."] for word in ("verbal", "tribal", "global", "local")},
}


@cache
def sample_articles():
    return list(make_articles(GLOSSES.items()))
