"""`addnorm serve`: ServeStatic answers each request, and waitress holds the connections."""
