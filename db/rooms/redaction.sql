-- Keeping secrets out of the record.

\ir ../views/redaction_kinds.sql
\ir ../functions/redaction/may_hold_secret.sql
\ir ../functions/redaction/readable_json.sql
\ir ../functions/redaction/numbered_marker.sql
\ir ../functions/redaction/with_private_keys_marked.sql
\ir ../functions/redaction/is_likely_secret.sql
\ir ../functions/redaction/without_secrets.sql
\ir ../functions/redaction/without_credentials.sql
\ir ../functions/redaction/refuse_credential.sql
\ir ../functions/redaction/mentions_key.sql
\ir ../functions/redaction/redact_key.sql
\ir ../functions/redaction/ascii_escaped.sql
\ir ../functions/redaction/spellings_of.sql
\ir ../functions/redaction/without_values.sql
\ir ../functions/redaction/redact_call.sql
\ir ../functions/redaction/with_plain_words.sql
