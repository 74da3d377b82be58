create or replace function gateledger_private.parse_inbox_filter(query jsonb)
returns gateledger_private.inbox_filter
language plpgsql stable
as $$
declare
  v_filter gateledger_private.inbox_filter;
begin
  v_filter.closed := gateledger_private.boolean_parameter(query, 'closed');
  v_filter.mine := gateledger_private.boolean_parameter(query, 'mine');
  v_filter.tool := gateledger_private.text_parameter(query, 'tool');
  v_filter.agent := gateledger_private.text_parameter(query, 'agent');
  v_filter.query := gateledger_private.text_parameter(query, 'query');
  v_filter.risk := gateledger_private.checked_choice('risk', gateledger_private.text_parameter(query, 'risk'),
    '{critical,high,medium,low}');
  return v_filter;
end
$$;

comment on function gateledger_private.parse_inbox_filter is 'The inbox''s filters, out of a URL''s query.';
