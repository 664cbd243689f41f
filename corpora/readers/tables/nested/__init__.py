"""Records at any depth of JSON and XML, and the services that export them."""
