import json
from typing import Any

from django.core.management.base import BaseCommand

from common.api.document import openapi_document


class Command(BaseCommand):
    help = "Prints the API's shapes as one JSON Schema, from which the JavaScript's types are made."

    def handle(self, *args: Any, **options: Any) -> None:
        shapes = json.dumps({"$defs": openapi_document()["components"]["schemas"]})
        self.stdout.write(shapes.replace("#/components/schemas/", "#/$defs/"))
