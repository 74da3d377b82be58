"""Installing, checking and comparing the schema in db/."""
