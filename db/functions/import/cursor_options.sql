create or replace function gateledger_private.cursor_options(run gateledger_private.import_runs, name text)
returns jsonb
language sql stable parallel safe
return jsonb_build_object('pins', run.pins -> name, 'include_recorded_live', run.include_recorded_live)
  || jsonb_strip_nulls(jsonb_build_object('fields', run.fields, 'date_order', run.date_order));

comment on function gateledger_private.cursor_options is
  'What else decides a file''s outcome beside its content, gate and surface. Under other options it is read again.';
