-- Records an entry as the current role, and returns the receipt.
create function tap.receipt(entry jsonb, surface text default 'shop', gate text default 'pr_merge') returns jsonb
language sql return gateledger.record_decision(gate, surface, entry);

-- Records an entry, and returns one column of the new row.
create function tap.promoted(entry jsonb, field text, gate text default 'pr_merge') returns text
language sql return tap.receipt(entry, gate => gate) -> 'gate_decision' ->> field;

-- The titles that a search finds, in order.
create function tap.titles(filters jsonb) returns text
language sql return (
  select coalesce(string_agg(d ->> 'title', ' '), '')
  from jsonb_array_elements(gateledger.search_decisions(filters) -> 'gate_decisions') d
);

create function tap.id_of(title text) returns bigint
language sql return (select max(d.id) from gateledger.decisions d where d.title = id_of.title);

-- The SQLSTATE of an error code, so that tests name the code.
create function tap.state(code text) returns char(5)
language sql return (select e.sqlstate from gateledger.error_codes e where e.code = state.code);

create function tap.refuses(statement text, code text, description text) returns text
language sql return tap.throws_ok(statement, tap.state(code), null, description);
