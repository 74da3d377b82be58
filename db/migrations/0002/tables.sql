-- From version 1 to 2: schemas, tables and public signatures. No private code is loaded while this runs.
\ir install.sql
