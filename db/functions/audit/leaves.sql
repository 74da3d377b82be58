-- The line that stands for a row in the sealed log, with its contents or without them.

create or replace function gateledger_private.fields_of(sealed gateledger_private.sealable_rows)
returns jsonb
language sql stable parallel safe
return coalesce(sealed.fields_1, '{}') || (coalesce(sealed.fields_2, '{}') || coalesce(sealed.fields_3, '{}'));

comment on function gateledger_private.fields_of is 'All of a row''s sealed columns, facts and contents alike.';

create or replace function gateledger_private.facts_of(kind text, fields jsonb)
returns jsonb
language sql stable parallel safe
return fields - gateledger_private.content_columns(kind) || case
  when kind in ('decision', 'event')
    then jsonb_build_object('payload_facts', gateledger_private.payload_facts(kind, fields -> 'payload'))
  else '{}'
end;

comment on function gateledger_private.facts_of is 'The part of a row''s fields that erasing does not change.';

create or replace function gateledger_private.stub(kind text, id bigint, fields jsonb, leaf_hash bytea)
returns text
language sql stable parallel safe
return jsonb_build_object('v', 3, 'id', id, 'kind', kind, 'stub', encode(leaf_hash, 'hex'),
  'fields', gateledger_private.facts_of(kind, fields))::text;

comment on function gateledger_private.stub is
  'What stands in the place of an erased leaf of version 1 or 2: its hash, and its facts.';

create or replace function gateledger_app.leaf_of(sealed gateledger_private.sealable_rows, leaf_hash bytea)
returns text
-- A definer, because the view sealed_log calls it with its reader's rights. It reads no table.
language plpgsql stable parallel safe security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_fields jsonb;
  v_digest bytea;
begin
  if sealed.salt is null and sealed.erasure_id is null then
    return gateledger_app.leaf(sealed.kind, sealed.row_id, sealed.fields_1, sealed.fields_2, sealed.fields_3);
  end if;
  v_fields := gateledger_private.fields_of(sealed);

  if sealed.salt is not null then
    v_digest := gateledger_private.line_digest(
      gateledger_private.contents_line(sealed.kind, sealed.row_id, sealed.salt, v_fields));
  elsif v_fields <> v_fields || gateledger_private.erased_values(sealed.kind, v_fields -> 'payload') then
    -- Someone has written in an erased row. With no digest, its leaf does not match its seal.
    v_digest := null;
  elsif sealed.contents_digest is null then
    return gateledger_private.stub(sealed.kind, sealed.row_id, v_fields, leaf_hash);
  else
    v_digest := sealed.contents_digest;
  end if;
  return jsonb_build_object('v', 3, 'id', sealed.row_id, 'kind', sealed.kind, 'fields',
    gateledger_private.facts_of(sealed.kind, v_fields) || jsonb_build_object('contents_digest', encode(v_digest, 'hex'))
  )::text;
end
$$;

comment on function gateledger_app.leaf_of is
  'A row''s leaf, or its stub. A salted row has the same leaf before and after it is erased, whenever it is sealed.';

create or replace function gateledger_app.contents_of(sealed gateledger_private.sealable_rows)
returns text
language plpgsql stable parallel safe security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  return gateledger_private.contents_line(
    sealed.kind, sealed.row_id, sealed.salt, gateledger_private.fields_of(sealed));
end
$$;

comment on function gateledger_app.contents_of is 'The line of contents whose digest a row''s leaf holds, or null.';

create or replace function gateledger_private.is_stub(line text)
returns boolean
language sql immutable parallel safe
return left(line, 100) collate "C" ~ '^[{]"v": 3, "id": [0-9]+, "kind": "[a-z_]+", "stub": "';

comment on function gateledger_private.is_stub is 'Whether a line of the sealed log is a stub, and not a leaf.';

create or replace function gateledger_app.erasure_counts()
returns jsonb
language sql stable security definer
set search_path = pg_catalog, pg_temp
return (
  select jsonb_build_object(
    'erased', count(*) filter (where r.erasure_id is not null),
    'in_older_leaves', count(*) filter (where r.erasure_id is null and r.salt is null)
  )
  from gateledger_private.sealable_rows r where r.has_contents
);

comment on function gateledger_app.erasure_counts is
  'How many rows are erased, and how many still have their contents in a leaf of version 1 or 2.';
