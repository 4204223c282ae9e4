const docs = document.getElementById("docs");

// No validator: Swagger UI would otherwise call on another site.
SwaggerUIBundle({ domNode: docs, url: docs.dataset.schema, deepLinking: true, validatorUrl: null });
