// Starts Swagger UI on the /api/docs page.

const domNode = document.getElementById("docs");
SwaggerUIBundle({ domNode, url: domNode.dataset.schema, validatorUrl: null, deepLinking: true });
