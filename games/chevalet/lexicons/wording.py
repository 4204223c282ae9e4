"""What an import tells staff, in their words."""

from django.utils.translation import gettext_lazy as _

from games.chevalet.engine.importing import Cause, Skip

CAUSES = {
    Cause.TOO_LARGE: _("Le fichier dépasse 50 Mo."),
    Cause.EMPTY: _("Le fichier est vide."),
    Cause.ARCHIVE: _(
        "C’est une archive, un classeur ou un document : décompressez-le, "
        "ou enregistrez-le au format texte ou CSV."
    ),
    Cause.BINARY: _("Ce fichier n’est pas du texte, ou il faut remplir le champ « Encodage »."),
    Cause.UNSURE_ENCODING: _(
        "Les accents de ce fichier sont illisibles : enregistrez-le en UTF-8, ou indiquez son "
        "encodage dans le champ « Encodage »."
    ),
    Cause.WRONG_ENCODING: _("Le fichier n’est pas dans cet encodage."),
    Cause.UNKNOWN_ENCODING: _("Cet encodage est inconnu."),
    Cause.EMPTY_COLUMN: _("La colonne des mots est vide."),
    Cause.SORTED_LETTERS: _(
        "Le fichier contient des lettres triées, comme AELMP, sans les mots qu’elles forment."
    ),
    Cause.NOT_WORDS: _("La plupart des lignes ne sont pas des mots : il faut un mot par ligne."),
    Cause.ONE_LINE: _("Les mots sont sur une même ligne : il faut un mot par ligne."),
    Cause.NO_PLAYABLE_WORD: _("Le fichier ne contient aucun mot de 2 à 15 lettres."),
    Cause.TOO_MANY_WORDS: _("Le fichier donne plus d’un million de mots."),
    Cause.TOO_MANY_LINES: _("Le fichier compte plus de trois millions de lignes."),
    Cause.TOO_VARIED: _(
        "Ces mots se ressemblent trop peu pour être ceux d’une langue, ou pour tenir en mémoire."
    ),
    Cause.MISSING_AFF: _(
        "C’est un dictionnaire Hunspell : sans son fichier .aff, les pluriels et les "
        "conjugaisons manqueraient. Joignez les deux fichiers."
    ),
    Cause.AFF_ALONE: _(
        "Un fichier .aff ne contient que des règles : choisissez ici le .dic qui l’accompagne."
    ),
    Cause.BROKEN_AFF: _(
        "Le fichier .aff n’est pas au format Hunspell, est abîmé, ou va avec un autre .dic."
    ),
}

SKIPS = {
    Skip.HEADING: _("Titre, en-tête ou commentaire"),
    Skip.NO_WORD: _("Rien dans la colonne des mots"),
    Skip.DUPLICATE: _("Mêmes lettres qu’un mot déjà lu"),
    Skip.TOO_SHORT: _("Une seule lettre"),
    Skip.TOO_LONG: _("Plus de 15 lettres"),
    Skip.COMPOUND: _("Espace, trait d’union ou apostrophe"),
    Skip.NOT_LETTERS: _("Autre chose que les lettres de A à Z et leurs accents"),
    Skip.PROPER_NAME: _("Nom propre ou sigle"),
    Skip.MARKED: _("Symbole, fragment ou faute, selon le dictionnaire"),
}
