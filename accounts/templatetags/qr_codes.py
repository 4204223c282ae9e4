import qrcode
from django import template
from django.utils.safestring import SafeString
from qrcode.image.svg import SvgPathFillImage

register = template.Library()


@register.filter
def qr_code(text: str) -> SafeString:
    """Return an <svg> element. It holds only squares, whatever the text."""
    image = qrcode.make(text, image_factory=SvgPathFillImage)
    return SafeString(image.to_string(encoding="unicode"))
