create or replace function gateledger_private.signed_delivery(
  delivery gateledger_private.webhook_outbox, webhook gateledger_private.webhooks, public_url text
)
returns jsonb
language plpgsql volatile
as $$
declare
  v_timestamp text := floor(extract(epoch from clock_timestamp()))::text;
  v_body jsonb := delivery.body;
  v_secrets bytea[] := array[webhook.secret];
begin
  if webhook.key_id is null then
    v_body := v_body || jsonb_build_object('url', public_url || '/reviews/' || (v_body ->> 'thread_id'));
  end if;
  if webhook.old_secret_until > now() then
    v_secrets := v_secrets || webhook.old_secret;
  end if;

  return jsonb_build_object(
    'id', delivery.id, 'attempt', delivery.attempts, 'url', webhook.url, 'body', v_body::text,
    'headers', jsonb_build_object(
      'content-type', 'application/json',
      'webhook-id', delivery.id,
      'webhook-timestamp', v_timestamp,
      'webhook-signature', (
        select string_agg('v1,' || encode(signature, 'base64'), ' ')
        from unnest(v_secrets) secret,
          gateledger_private.hmac_sha256(concat_ws('.', delivery.id, v_timestamp, v_body::text), secret) signature
      )
    )
  );
end
$$;

comment on function gateledger_private.signed_delivery is 'What to post, signed as Standard Webhooks specifies.';
