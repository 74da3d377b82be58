create or replace function gateledger_private.entry_prose(gate gateledger_private.gates, entry jsonb)
returns text
language plpgsql stable
as $$
declare
  v_bookkeeping text[] := array[
    gate.artifact_key, 'decided_at', 'decision', 'producing_session', 'spawned_session', 'human_feedback'
  ];
begin
  return (
    select left(string_agg(item, ' '), 65536)
    from jsonb_array_elements_text(
      jsonb_path_query_array(entry - v_bookkeeping, 'strict $.** ? (@.type() == "string")')) item
  );
end
$$;

comment on function gateledger_private.entry_prose is
  'What an entry says about its artifact: its strings at any depth. Keys, dates and verdicts are no likeness.';
