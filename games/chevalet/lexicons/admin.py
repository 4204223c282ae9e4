from django.contrib import admin

from accounts.admin_base import ReadOnlyMixin

from .models import WordList


@admin.register(WordList)
class WordListAdmin(ReadOnlyMixin, admin.ModelAdmin[WordList]):
    list_display = fields = ("name", "version", "word_count", "is_default", "created_at")
