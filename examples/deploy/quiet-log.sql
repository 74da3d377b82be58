-- Keeps keys, tokens and payloads out of Postgres's own log, for this database alone. It needs a
-- superuser. On a managed Postgres, set the same parameters in the provider's console.
\set ON_ERROR_STOP on

-- An error's message and detail can quote a value. This drops ERROR lines, and keeps FATAL and PANIC.
alter database gateledger set log_min_messages = log;
alter database gateledger set log_error_verbosity = terse;
alter database gateledger set log_min_error_statement = panic;
-- The server sends keys and bodies as parameters, which statement logging would otherwise print.
alter database gateledger set log_parameter_max_length = 0;
