-- Checking a call, and the digests that stand for one.

create or replace function gateledger_private.checked_payload(name text, payload jsonb)
returns jsonb
language plpgsql stable
as $$
begin
  if jsonb_typeof(payload) <> 'object' then
    perform gateledger_private.fail('invalid_argument', format('%s is a JSON %s.', name, jsonb_typeof(payload)),
      'Send an object.');
  end if;
  return gateledger_private.checked_json(name, coalesce(payload, '{}'), 64, 512 * 1024);
end
$$;

comment on function gateledger_private.checked_payload is 'A payload within an entry''s limits. An absent one is {}.';

create or replace function gateledger_private.with_call(
  draft gateledger_private.approval_requests, tool_name text, subject text, payload jsonb
)
returns gateledger_private.approval_requests
language plpgsql stable
as $$
begin
  draft.tool_name := gateledger_private.checked_text('tool_name', tool_name, 200, required => true);
  draft.subject := gateledger_private.checked_text('subject', subject, 2000, required => true);
  draft.payload := gateledger_private.checked_payload('payload', payload);
  return draft;
end
$$;

comment on function gateledger_private.with_call is 'A draft request with its call checked and filled in.';

create or replace function gateledger_private.keyed_digest(value jsonb)
returns text
language plpgsql stable strict
set standard_conforming_strings = on
as $$
declare
  v_text text collate "C" := value::text;
begin
  -- 1.50 and 1.5 are one value, so a number loses its last zeros. Strings are matched only to be passed over.
  if v_text ~ '\.[0-9]*0[],}]' then
    v_text := regexp_replace(v_text, '("(?:[^"\\]|\\.)*")|(\.[0-9]*[1-9])0*|\.0+', '\1\2', 'g');
  end if;
  return encode(
    gateledger_private.hmac_sha256(v_text, (select s.digest_secret from gateledger_private.token_secret s)), 'hex');
end
$$;

comment on function gateledger_private.keyed_digest is
  'The same text for equal lists of JSON values, and one from which nobody without the secret can guess them.';

create or replace function gateledger_private.call_digest(tool_name text, payload jsonb)
returns text
language sql stable
return gateledger_private.keyed_digest(jsonb_build_array('call', tool_name, payload));

comment on function gateledger_private.call_digest is 'Stands for a true call, whoever makes it.';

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

create or replace function gateledger_private.is_same_call(
  request gateledger_private.approval_requests, tool_name text, payload jsonb
)
returns boolean
language plpgsql stable
as $$
begin
  if request.withheld is not null then
    return request.call_digest = gateledger_private.call_digest(tool_name, payload);
  end if;
  return request.tool_name = tool_name and request.payload = payload;
end
$$;

comment on function gateledger_private.is_same_call is 'Whether a stored request was for exactly this call.';

create or replace function gateledger_private.request_content(request gateledger_private.approval_requests)
returns jsonb
language sql stable
return jsonb_build_array(request.task_id, request.tool_name, request.subject, request.payload, request.workflow_name,
  request.task_label, request.preview, request.summary, request.risk_level, request.expires_in);

comment on function gateledger_private.request_content is 'What a retry must repeat under its idempotency key.';

create or replace function gateledger_private.marker_for(digest text)
returns text
language sql immutable parallel safe
return '[redacted:' || left(digest, 8) || ']';

comment on function gateledger_private.marker_for is
  'What stands for a redacted value. It comes from a keyed digest of the payload, which therefore cannot forge it.';
