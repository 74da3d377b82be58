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
