"""The API and its schema."""

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["accounts.api.authentication.KeyAuthentication"],
    "DEFAULT_PARSER_CLASSES": ["accounts.api.parsing.StrictJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "accounts.api.parsing.AlwaysJSON",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "accounts.api.schema.Schema",
    "EXCEPTION_HANDLER": "accounts.api.errors.error_response",
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Veillée",
    "VERSION": "1",
    "DESCRIPTION": (
        "All that a player can do at FreeCell, Chevalet and duplicate, and in the championship. "
        "Make a key at [/preferences/api/](/preferences/api/) and send it as "
        "`Authorization: Bearer <key>`.\n\n"
        "A WebSocket at `/api/v1/games/{code}/socket/` takes the same header, and sends "
        '`{"game": Game}` when it opens and after every change. '
        "`docs/developing/api.md`, in the site's source, describes it and lists the error codes."
    ),
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SORT_OPERATIONS": False,
    # Choices stay with their field, beside its description.
    "POSTPROCESSING_HOOKS": ["drf_spectacular.hooks.postprocess_schema_enum_id_removal"],
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
}
