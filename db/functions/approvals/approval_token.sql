create or replace function gateledger_private.approval_token(
  review gateledger_private.reviews, request gateledger_private.approval_requests
)
returns text
language plpgsql stable
as $$
begin
  return format('gla_%s_%s', review.id, encode(gateledger_private.hmac_sha256(
    jsonb_build_array(
      review.id, review.token_epoch, gateledger_private.utc(review.token_expires_at),
      request.principal, request.task_id, request.thread_id, request.revision_id, request.tool_name,
      gateledger_private.payload_digest(request)
    )::text,
    (select s.secret from gateledger_private.token_secret s)
  ), 'hex'));
end
$$;

comment on function gateledger_private.approval_token is
  'The token of an approval. It is derived on demand, and stored nowhere.';
