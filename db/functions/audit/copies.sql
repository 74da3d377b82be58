-- Recording that someone took a copy of the record, which no erasure can reach. A standby records nothing.

create or replace function gateledger_app.log_export(with_contents boolean)
returns void
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  perform gateledger_private.log_admin_event('record.exported', null,
    jsonb_build_object('with_contents', with_contents))
  where not current_setting('transaction_read_only')::boolean;
end
$$;

comment on function gateledger_app.log_export is 'Records an export, before it starts.';

create or replace function gateledger_app.log_download(token text, path text)
returns void
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  perform gateledger_private.present(token, 'web');
  perform gateledger_private.signed_in_person();
  perform gateledger_private.log_admin_event('page.downloaded', left(path, 200))
  where not current_setting('transaction_read_only')::boolean;
end
$$;

comment on function gateledger_app.log_download is
  'Records a signed-in person''s download. Its filters are left out, since they may hold a text that is to be erased.';
