-- The tables of the import area.
\ir tables/import_runs.sql
\ir tables/import_files.sql
\ir tables/import_cursor.sql
\ir tables/import_rehearsals.sql
\ir types/import_entry.sql
