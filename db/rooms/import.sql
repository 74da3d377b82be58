-- Moving JSON ledger files in.

\if :fresh
\ir ../tables/import_runs.sql
\ir ../tables/import_files.sql
\ir ../tables/import_cursor.sql
\ir ../tables/import_rehearsals.sql
\endif

\if :new_version
\ir ../types/import_entry.sql
\endif

\ir ../functions/import/import_totals.sql
\ir ../views/imports.sql
\ir ../functions/import/import_health.sql
\ir ../functions/import/open_import.sql
\ir ../functions/import/checked_pins.sql
\ir ../functions/import/checked_fields.sql
\ir ../functions/import/ledger_of_file.sql
\ir ../functions/import/typed_character_hint.sql
\ir ../functions/import/checked_document.sql
\ir ../functions/import/wrapped_array.sql
\ir ../functions/import/split_entries.sql
\ir ../functions/import/date_numbers.sql
\ir ../functions/import/parse_ordered_date.sql
\ir ../functions/import/entry_value.sql
\ir ../functions/import/mapped_values.sql
\ir ../functions/import/require_fields.sql
\ir ../functions/import/salvage_entry.sql
\ir ../functions/import/read_entry.sql
\ir ../functions/import/read_entries.sql
\ir ../functions/import/live_matches.sql
\ir ../functions/import/judge_entries.sql
\ir ../functions/import/store_entry.sql
\ir ../functions/import/draft_imported_note.sql
\ir ../functions/import/transcribe_note.sql
\ir ../functions/import/transcribe_notes.sql
\ir ../functions/import/file_warning.sql
\ir ../functions/import/refuse_renamed.sql
\ir ../functions/import/import_entries.sql
\ir ../functions/import/report_file.sql
\ir ../functions/import/fail_file.sql
\ir ../functions/import/is_unresolved.sql
\ir ../functions/import/cursor_options.sql
\ir ../functions/import/advance_cursor.sql
\ir ../functions/import/offer_file.sql
\ir ../functions/import/import_report.sql
\ir ../functions/import/start_import.sql
\ir ../functions/import/import_file.sql
\ir ../functions/import/finish_import.sql

grant select on gateledger.imports to gateledger_admin;
grant execute on function
  gateledger.start_import, gateledger.import_file, gateledger.finish_import, gateledger_app.offer_file,
  gateledger_app.fail_file, gateledger_app.import_totals
  to gateledger_admin;
