-- The most that one batch of indexing takes. Larger batches cost less for each entry, but need more memory, and leave
-- searches more to read where maintenance does not run.

create or replace function gateledger_private.batch_entries()
returns integer
language sql immutable parallel safe
return 256;

create or replace function gateledger_private.batch_bytes()
returns integer
language sql immutable parallel safe
return 1500000;

create or replace function gateledger_private.batch_distinct_words()
returns integer
language sql immutable parallel safe
return 30000;
