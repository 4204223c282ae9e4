from fontTools.pens.pointInsidePen import PointInsidePen
from fontTools.ttLib import TTFont

from config.fonts import TEXT_FONTS, make_fonts


def test_zeros_have_no_slash(tmp_path):
    def is_inked(glyphs, name, point):
        pen = PointInsidePen(glyphs, point)
        glyphs[name].draw(pen)
        return pen.getResult()

    make_fonts(tmp_path)

    for font in TEXT_FONTS:
        glyphs = TTFont(tmp_path / font).getGlyphSet()
        # The second is for figures in columns.
        for name in ("zero", "zero.tf"):
            across = [is_inked(glyphs, name, (x, 334)) for x in (20, 100, 320, 540, 630)]
            assert across == [False, True, False, True, False]
