create or replace function gateledger_private.download_rows(token text, ids bigint[], with_header boolean)
returns text
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
set standard_conforming_strings = on
as $$
begin
  perform gateledger_private.present(token, 'web');
  perform gateledger_private.signed_in_person();
  return concat(
    -- Without the byte order mark, Excel does not read the file as UTF-8.
    case when with_header then E'\uFEFFid,decided_at,gate,surface,decision,title,artifact_url,producing_session_url,'
      'writing_session_id,recorded_by,recorded_via,recorded_at,corrects_id,corrected_by,notes\r\n' end,
    (
      select string_agg(array_to_string(array[
        d.id::text,
        to_char(d.decided_at, 'YYYY-MM-DD'),
        d.gate,
        gateledger_private.csv_cell(d.surface),
        gateledger_private.csv_cell(d.decision),
        gateledger_private.csv_cell(d.title),
        gateledger_private.csv_cell(d.artifact_url),
        gateledger_private.csv_cell(d.producing_session_url),
        gateledger_private.csv_cell(d.writing_session_id),
        gateledger_private.csv_cell(d.recorded_by),
        d.recorded_via,
        gateledger_private.utc(d.recorded_at),
        d.corrects_id::text,
        array_to_string(d.corrected_by, ' and '),
        (select count(*)::text from gateledger_private.gate_decision_feedbacks f where f.gate_decision_id = d.id)
      ], ',', '') || E'\r\n', '' order by wanted.n)
      from unnest(ids) with ordinality wanted (id, n)
      join gateledger.decisions d on d.id = wanted.id
    )
  );
end
$$;

comment on function gateledger_private.download_rows is 'One batch of a list''s download, as CSV.';
