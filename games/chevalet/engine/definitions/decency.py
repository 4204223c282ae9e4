"""The senses that the site does not show. The source has lost the labels that marked them.

The patterns are model-labelled. They err towards hiding, as most words have another sense.
"""

import re


def _any_of(text: str) -> str:
    """Join patterns, in which `_` is a space."""
    return f"(?:{'|'.join(text.split()).replace('_', ' ')})"


_CRUDE = _any_of(r"""
    culs?\b(?!-) cons?\b(?!-) conne(?:s|ries?)?\b connard couill bites?\b vit\b
    baiser_\( niquer tringl piner encul branl(?:er|ette|eu) foutre merd[ei]
    chi(?:er|ant|otte) emmerd putes?\b putain salope nichon pédés?\b gouine nègre négr(?:o\b|esse)
    bougnoul youpin sodom fellation cunnilin masturb l’orgasme posséder_(?:sexuel|charnel)
    faire_l’amour
""")
# A slang word is glossed by the plain one.
_SLANG_FOR = _any_of(r"""
    pénis vulve vagin\b clitoris testicules?\b anus\b sexe_(?:de|des|mas|fém) phallus membre_viril
    prostituée?s?\b homosexuel lesbienne copuler coïter éjaculer forniquer
""")
_SEXUAL = _any_of(r"""
    sexe\b (?:homo|bi|trans)?sexu[ae]l pénis vulve vagin clitor testicul sperme coït éjacul
    érection orgasm prostitu copul[ae][rt] forniq anus\b anal\b fess(?:es?\b|ier) éroti porno
    génita racolage sein_de_(?:la_)?femme gland_d[ue]_(?:la_verge|sexe)
    verge\b phall membre_viril seins\b sein\W*$ charnel débauch proxén souteneur maison_close bordel
    lesbi efféminé pédérast pédophil coucher_avec bander\b jouir\W*$ dépucel déflor libertin
    menstru préservatif excrément étron déféqu pubi[se] mœurs_(?:lég|fac|diss) mauvaise_vie
""")
_SCORNFUL = _any_of(r"""
    (?:terme|nom|mot|surnom|appellation|sobriquet)\b.*(?:injur|insult|mépris|racis|péjor)
    (?:injure|insulte)\W*$ (?:comme|une)_insulte insulte_(?:à|envers|rac|hum|adress) complot_juif
    (?:personne|homme|femme|individu|enfant)s?\b.*(?:noire?s?\b|maghréb|arabe|jui[fv]|asiatique)
    mongolien trisomi handicapé débile attardé de_race_(?:blanche|noire|jaune|indo)
    influence_des_juifs
""")
# What an animal's or a thing's name is turned into, to be said of people.
_NICKNAME_FOR = _any_of(r"""
    (?:(?:jeune|vieille|grosse|grande|belle|jolie|petite|d’une|se_dit_d’une)_)*(?:femme|fille)s?\b
    (?:militaire|soldat)_allemand communauté_juive intégriste
    (?:personne|homme|individu)\b.*\b(?:laide?s?\b|gros(?:se)?\b|obèse|méprisable)
    (?:(?:personne|homme|individu)\b.*\b)?(?:niais|imbécile|idiot|stupide|sot(?:te)?\b|crétin|abruti)
""")
_PEOPLE = _any_of("""
    arabe maghrébin nord-africain africain noir juif juive gitan tsigane rom musulman asiatique
    allemand chinois italien travesti
""")

_LABEL = r"^(?:\([^()]*\) )?(?:(?:le|la|les|une?|synonyme de) |l’)?"
_NEVER = re.compile(rf"\b{_CRUDE}|{_LABEL}{_SLANG_FOR}")
_ONLY_AS_MAIN_SENSE = re.compile(
    rf"\b(?:{_SEXUAL}|{_SCORNFUL})|{_LABEL}(?:{_NICKNAME_FOR}|{_PEOPLE}e?s?(?:[,.\xa0]| ou | \())"
)


def is_decent(sense: str, *, is_main: bool) -> bool:
    """A word's main sense may be a doctor's, as that of UTERUS is. Its other senses may not."""
    text = sense.lower()
    return not (_NEVER.search(text) or (not is_main and _ONLY_AS_MAIN_SENSE.search(text)))
