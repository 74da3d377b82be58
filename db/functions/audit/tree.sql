-- Leaves, and the Merkle tree over them, as RFC 9162 defines it.

create or replace function gateledger_app.leaf(
  kind text, id bigint, fields_1 jsonb, fields_2 jsonb, fields_3 jsonb default null
)
returns text
-- Not in SQL, whose inlining would build the fields once for each use.
language plpgsql stable parallel safe
as $$
begin
  -- A leaf has the lowest version that holds all of its row. So an old row keeps its bytes, and a value that is
  -- later put in one of its new columns changes them.
  if fields_3 @? 'strict $.* ? (@.type() != "null")' then
    return jsonb_build_object('v', 3, 'id', id, 'kind', kind,
      'fields', coalesce(fields_1, '{}') || coalesce(fields_2, '{}') || fields_3)::text;
  elsif fields_2 @? 'strict $.* ? (@.type() != "null")' then
    return jsonb_build_object('v', 2, 'id', id, 'kind', kind, 'fields', coalesce(fields_1, '{}') || fields_2)::text;
  end if;
  return jsonb_build_object('v', 1, 'id', id, 'kind', kind, 'fields', fields_1)::text;
end
$$;

comment on function gateledger_app.leaf is
  'The text that is hashed for a row: one line of JSON, as jsonb prints it. A row that is gone has null fields.';

create or replace function gateledger_private.leaf_hash(leaf text)
returns bytea
language sql stable parallel safe
return sha256('\x00'::bytea || convert_to(leaf, 'UTF8'));

comment on function gateledger_private.leaf_hash is 'The hash of a leaf (RFC 9162, section 2.1.1).';

create or replace function gateledger_private.tree_append(peaks bytea[], size bigint, leaf_hash bytea)
returns bytea[]
language plpgsql immutable strict parallel safe
set standard_conforming_strings = on
as $$
declare
  v_hash bytea := leaf_hash;
  v_kept integer := cardinality(peaks);
  v_bits bigint := size;
begin
  -- Like adding one in binary: each carry joins two subtrees of equal height.
  while v_bits % 2 = 1 loop
    v_hash := sha256('\x01'::bytea || peaks[v_kept] || v_hash);
    v_kept := v_kept - 1;
    v_bits := v_bits / 2;
  end loop;
  return peaks[:v_kept] || v_hash;
end
$$;

comment on function gateledger_private.tree_append is 'The peaks of a tree of this size, once it has gained a leaf.';

create or replace function gateledger_private.tree_root(peaks bytea[])
returns text
language plpgsql immutable strict parallel safe
set standard_conforming_strings = on
as $$
declare
  v_root bytea := coalesce(peaks[cardinality(peaks)], sha256(''));
begin
  for v_peak in reverse cardinality(peaks) - 1 .. 1 loop
    v_root := sha256('\x01'::bytea || peaks[v_peak] || v_root);
  end loop;
  return encode(v_root, 'hex');
end
$$;

comment on function gateledger_private.tree_root is 'The Merkle Tree Hash (RFC 9162, section 2.1.1), in hex.';
