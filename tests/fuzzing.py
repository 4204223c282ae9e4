"""Inputs that are nearly right, since pure noise never gets past a parser's first line."""

from hypothesis import strategies as st

# With what databases and encoders choke on: a NUL, half a surrogate pair, digits that are not 0-9.
NOISE = st.text(max_size=4) | st.sampled_from(["\0", "\ud800", "²", "٣", "ß", "\n", "9" * 30])


def made_of(*pieces):
    return st.lists(st.sampled_from(pieces), max_size=5).map("".join)


@st.composite
def damaged(draw, sound, noise=NOISE):
    """Half the time, replace a stretch by noise."""
    value = draw(sound)
    if draw(st.booleans()):
        start = draw(st.integers(0, len(value)))
        value = value[:start] + draw(noise) + value[start + draw(st.integers(0, 3)) :]
    return value


FREECELL_COMMANDS = damaged(
    st.from_regex(r"[1-8a-dh]{2}(v[0-9a-f])?\+?|goto [0-9]{1,2}|quit", fullmatch=True)
)
_WORDS = st.builds(
    lambda letters, start: " ".join(f"H{start + n}={it}" for n, it in enumerate(letters)),
    made_of("NEZ", "DE", "TENDRe", *"DENRTZae"),
    st.integers(4, 12),
)
_SCATTERED = st.from_regex(r"([A-P][0-9]{1,2}=[DENRTZa?] ){0,9}", fullmatch=True)
CHEVALET_COMMANDS = damaged(
    st.one_of(
        (_WORDS | _SCATTERED).map("lay {}".format),
        made_of(*"?DENRTZ").map("exchange {}".format),
        st.sampled_from(["pass", "timeout", "resign", "call-off"]),
    )
)
