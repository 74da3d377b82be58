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
