from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lexicons", "0002_proposal_untold"),
    ]

    operations = [
        migrations.AlterField(
            model_name="wordlist",
            name="is_offered",
            field=models.BooleanField(default=True, verbose_name="disponible pour les joueurs"),
        ),
    ]
