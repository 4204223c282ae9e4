const docs = document.getElementById("docs");

// No validator: Swagger UI would otherwise call on another site.
if (window.SwaggerUIBundle) SwaggerUIBundle({ domNode: docs, url: docs.dataset.schema, deepLinking: true, validatorUrl: null });
else document.getElementById("too-old").hidden = false;
