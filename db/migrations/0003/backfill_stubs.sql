-- Seals which leaves of versions 1 and 2 may be erased, with their facts. The lists go ahead of the rows that wait,
-- because a list counts only before the first other leaf of version 3. A row that fails its seal is not listed.
do $$
declare
  v_head gateledger_private.seal_head := (select h from gateledger_private.seal_head h);
  v_list record;
begin
  insert into gateledger_private.stub_lists (digests, is_last)
  select array_agg(encode(listed.digest, 'hex') order by listed.leaf_index), false
  from (
    select s.leaf_index, gateledger_private.line_digest(
      gateledger_private.stub(r.kind, r.row_id, gateledger_private.fields_of(r), s.leaf_hash)) as digest
    from gateledger_private.seals s
    join gateledger_private.sealable_rows r on r.kind = s.kind and r.row_id = s.row_id
    where r.has_contents and gateledger_private.leaf_hash(gateledger_app.leaf_of(r, s.leaf_hash)) = s.leaf_hash
    offset 0
  ) listed
  group by listed.leaf_index / 10000;
  insert into gateledger_private.stub_lists (digests, is_last) values ('{}', true);

  for v_list in
    select r.row_id, gateledger_private.leaf_hash(gateledger_app.leaf_of(r, null)) as leaf_hash
    from gateledger_private.sealable_rows r where r.kind = 'stub_list' order by r.row_id
  loop
    insert into gateledger_private.seals (leaf_index, row_id, kind, leaf_hash)
    values (v_head.size, v_list.row_id, 'stub_list', v_list.leaf_hash);
    v_head.peaks := gateledger_private.tree_append(v_head.peaks, v_head.size, v_list.leaf_hash);
    v_head.size := v_head.size + 1;
  end loop;
  update gateledger_private.seal_head set size = v_head.size, peaks = v_head.peaks where only_row;
  delete from gateledger_private.seal_queue q where q.kind = 'stub_list';
end
$$;
