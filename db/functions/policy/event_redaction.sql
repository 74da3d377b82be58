create or replace function gateledger_private.event_redaction(out redact text[], out redact_secrets boolean)
language plpgsql stable
as $$
declare
  v_settings jsonb := (select t.settings from gateledger_private.policy_tools t where t.name = '');
begin
  redact := array(select jsonb_array_elements_text(v_settings -> 'redact'));
  redact_secrets := coalesce(v_settings -> 'redact_secrets' = 'true', true);
end
$$;

comment on function gateledger_private.event_redaction is 'What the top of the policy keeps out of events.';
