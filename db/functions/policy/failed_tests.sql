create or replace function gateledger_private.test_time(place text, written text)
returns timestamptz
language plpgsql stable
as $$
begin
  -- With no offset, the answer would depend on the zone of whoever applies the policy.
  if written !~ '^[0-9]{4}-[0-9]{2}-[0-9]{2}[T ][0-9:.]+ ?(Z|[+-][0-9:]+)$' then
    raise invalid_datetime_format;
  end if;
  return written::timestamptz;
exception when data_exception then
  perform gateledger_private.policy_fault(place, format('at is %s', gateledger_private.quoted(written)),
    'Give a date, a time and an offset, as in 2026-03-02T09:30:00Z.');
  return null;
end
$$;

comment on function gateledger_private.test_time is 'The moment of a test, or null when it gives none.';

create or replace function gateledger_private.failed_tests(tests jsonb, compiled gateledger_private.policy_tools[])
returns table (number bigint, problem text)
language plpgsql stable
as $$
declare
  v_test jsonb;
  v_tables gateledger_private.policy_tools[];
  v_ruling gateledger_private.ruling;
begin
  for v_test, number in select * from jsonb_array_elements(tests) with ordinality loop
    perform gateledger_private.check_policy_fields('test ' || number, v_test, '{
      "tool": "string", "payload": "object", "expect": ["allow", "review", "reject"], "caller": "string", "at": "string"
    }', '{tool,expect}');

    v_tables := gateledger_private.matching_tables(compiled, v_test ->> 'tool');
    v_ruling := gateledger_private.evaluate(v_tables, gateledger_private.trial_call(v_tables, v_test ->> 'caller',
      v_test -> 'payload', gateledger_private.test_time('test ' || number, v_test ->> 'at')));

    if replace(v_ruling.status, 'pending_', '') <> v_test ->> 'expect' then
      problem := format('%s with %s gets %s, not %s. %s', gateledger_private.quoted(v_test ->> 'tool'),
        gateledger_private.clip(coalesce(v_test ->> 'payload', '{}'), 200), replace(v_ruling.status, 'pending_', ''),
        v_test ->> 'expect', v_ruling.reason);
      return next;
    end if;
  end loop;
end
$$;

comment on function gateledger_private.failed_tests is 'Runs a policy''s tests, each alone, and gives the failures.';
