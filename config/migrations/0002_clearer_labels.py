from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("config", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="legalnotice",
            name="english",
            field=models.TextField(
                blank=True,
                help_text="Sans texte anglais, tout le monde lit le français.",
                verbose_name="en anglais",
            ),
        ),
        migrations.AlterField(
            model_name="notice",
            name="english",
            field=models.TextField(
                blank=True,
                help_text="Sans texte anglais, tout le monde lit le français.",
                verbose_name="en anglais",
            ),
        ),
        migrations.AlterField(
            model_name="privacypolicy",
            name="english",
            field=models.TextField(
                blank=True,
                help_text="Sans texte anglais, tout le monde lit le français.",
                verbose_name="en anglais",
            ),
        ),
    ]
