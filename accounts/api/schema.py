"""How views and keys are described in the OpenAPI schema."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import build_bearer_security_scheme_object

from .serializers import FailureSerializer, Input

RETRY_AFTER = {"description": "Seconds to wait.", "schema": {"type": "integer"}}


class Schema(AutoSchema):
    def get_summary(self) -> str:
        return super().get_description().partition("\n")[0]

    def get_description(self) -> str:  # type: ignore[override]
        return super().get_description().partition("\n")[2].strip()

    def get_auth(self) -> list[Any]:
        return [*super().get_auth(), *([{}] if getattr(self.view, "is_public", False) else [])]

    def get_operation(self, *args: Any, **kwargs: Any) -> Any:
        if operation := super().get_operation(*args, **kwargs):
            failure = self.resolve_serializer(FailureSerializer(), "response").ref
            content = {"content": {"application/json": {"schema": failure}}}
            operation["responses"] |= {
                "429": {"description": "Throttled.", "headers": {"Retry-After": RETRY_AFTER}}
                | content,
                "default": {"description": "Any other error."} | content,
            }
        return operation

    def _get_pagination_parameters(self) -> Any:
        has_pages = getattr(self.view, "has_pages", False)
        return super()._get_pagination_parameters() if has_pages else []  # type: ignore[no-untyped-call]

    def _map_basic_serializer(self, serializer: Any, direction: Any) -> Any:
        schema = super()._map_basic_serializer(serializer, direction)  # type: ignore[no-untyped-call]
        return schema | {"additionalProperties": False} if isinstance(serializer, Input) else schema


class KeyScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "accounts.api.authentication.KeyAuthentication"
    name = "key"

    def get_security_definition(self, auto_schema: AutoSchema) -> Any:
        return build_bearer_security_scheme_object("Authorization", "Bearer")
