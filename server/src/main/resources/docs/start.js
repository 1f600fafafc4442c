SwaggerUIBundle({
  dom_id: "#reference",
  url: "/openapi.yaml",
  deepLinking: true,
  // The default sends the description to an outside validator.
  validatorUrl: null,
});
