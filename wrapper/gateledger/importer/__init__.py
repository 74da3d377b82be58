"""Lists and reads ledger files for the import. What becomes of them is decided in db/functions/ledger/import_*."""
