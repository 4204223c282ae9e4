import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_flagged_text"),
    ]

    operations = [
        migrations.AlterField(
            model_name="tokensettings",
            name="top_up",
            field=models.PositiveIntegerField(
                default=100,
                help_text="À la première visite après la clôture, un solde plus bas est porté à ce montant.",
                validators=[django.core.validators.MaxValueValidator(1000000)],
                verbose_name="solde garanti chaque jour",
            ),
        ),
    ]
