-- Keeping secrets out of the record.

\ir ../views/redaction_kinds.sql
\ir ../functions/redaction/credentials_in.sql
\ir ../functions/redaction/may_hold_credential.sql
\ir ../functions/redaction/without_private_keys.sql
\ir ../functions/redaction/without_credentials.sql
\ir ../functions/redaction/refuse_credential.sql
\ir ../functions/redaction/mentions_key.sql
\ir ../functions/redaction/redact_key.sql
\ir ../functions/redaction/ascii_escaped.sql
\ir ../functions/redaction/spellings_of.sql
\ir ../functions/redaction/redact_payload.sql
\ir ../functions/redaction/without_values.sql
\ir ../functions/redaction/redacted_text.sql
\ir ../functions/redaction/with_plain_words.sql
