"""wiremark: a verified serializer benchmark on your own data. Its modules are internal."""
