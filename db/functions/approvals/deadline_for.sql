create or replace function gateledger_private.deadline_for(expires_in integer, ruling gateledger_private.ruling)
returns timestamptz
language sql volatile
return clock_timestamp() + make_interval(secs => coalesce(least(expires_in, ruling.thread_expires_in), 86400));

comment on function gateledger_private.deadline_for is
  'When a thread opened now would expire. An agent can shorten policy''s limit, and never extend it.';
