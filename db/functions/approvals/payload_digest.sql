create or replace function gateledger_private.payload_digest(request gateledger_private.approval_requests)
returns text
language plpgsql stable
as $$
begin
  if request.withheld is not null then
    return request.call_digest;
  end if;
  return encode(sha256(convert_to(request.payload::text, 'UTF8')), 'hex');
end
$$;

comment on function gateledger_private.payload_digest is
  'Names a request''s payload: its SHA-256, or the keyed digest of a call whose values must not be guessed.';
