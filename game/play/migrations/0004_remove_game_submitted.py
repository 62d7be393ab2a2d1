from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("play", "0003_fill_origins_and_guards")]
    operations = [migrations.RemoveField(model_name="game", name="submitted")]
