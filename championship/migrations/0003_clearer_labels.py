import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("championship", "0002_prize_change_without_sanction"),
    ]

    operations = [
        migrations.AlterField(
            model_name="championshipsettings",
            name="entry_fee",
            field=models.PositiveIntegerField(
                default=5,
                validators=[django.core.validators.MaxValueValidator(1000000)],
                verbose_name="coût d’un essai",
            ),
        ),
        migrations.AlterField(
            model_name="round",
            name="entry_fee",
            field=models.PositiveIntegerField(
                default=5,
                validators=[django.core.validators.MaxValueValidator(1000000)],
                verbose_name="coût d’un essai",
            ),
        ),
    ]
