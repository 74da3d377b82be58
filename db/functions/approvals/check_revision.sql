create or replace function gateledger_private.check_revision(revision jsonb)
returns void
language plpgsql stable
as $$
declare
  v_texts constant text[] := array['revision_id', 'tool_name', 'subject', 'base_revision_id'];
  v_shape constant text :=
    'payload.revision has revision_id, tool_name, subject and request_payload, and may have base_revision_id.';
  v_name text;
begin
  if jsonb_typeof(revision -> 'request_payload') is distinct from 'object' then
    perform gateledger_private.fail('invalid_argument', 'payload.revision.request_payload must be an object.', v_shape);
  end if;

  -- A misspelt base_revision_id would otherwise switch its check off.
  v_name := (select min(key) from jsonb_object_keys(revision - v_texts - 'request_payload') key);
  if v_name is not null then
    perform gateledger_private.fail('invalid_argument',
      format('A revision has no field %s.', gateledger_private.quoted(v_name)), v_shape);
  end if;

  perform gateledger_private.coerce_argument(name, revision -> name, 'text') from unnest(v_texts) name;

  -- A review names its revision, so two ids must not become one on their way through a form.
  if gateledger_private.trimmed(revision ->> 'revision_id') ~ '[[:cntrl:]]' then
    perform gateledger_private.fail('invalid_argument', 'revision_id holds a line break or another control character.',
      'Give a plain name.');
  end if;
end
$$;

comment on function gateledger_private.check_revision is 'Refuses a revision of the wrong shape.';
