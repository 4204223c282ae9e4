from django import template
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

register = template.Library()

# HTML stays text, and without images no page loads anything from another site.
_markdown = MarkdownIt("commonmark", {"html": False, "breaks": True}).disable("image")


@register.filter
def markdown(text: str) -> SafeString:
    return SafeString(_markdown.render(text))
