from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lexicons", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="proposal",
            name="untold",
            field=models.ManyToManyField(
                editable=False, related_name="untold_proposals", to=settings.AUTH_USER_MODEL
            ),
        ),
    ]
