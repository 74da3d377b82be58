create or replace function gateledger_private.redact_call(
  inout payload jsonb, inout texts text[], keys text[], finds_secrets boolean, spared text[], marker text
)
language plpgsql stable
as $$
declare
  v_key text;
  v_path text[];
  v_hidden jsonb;
  v_secrets jsonb[] := array[]::jsonb[];
  v_listed integer;
  v_kept text;
  v_text jsonb;
begin
  foreach v_key in array keys loop
    v_path := string_to_array(gateledger_private.fold(v_key), '.');
    v_hidden := (gateledger_private.redact_key(payload, v_path, marker, '{}')).hidden;
    continue when v_hidden is null;
    v_secrets := v_secrets || array(select jsonb_array_elements(v_hidden) except select unnest(v_secrets) order by 1);
    payload := (gateledger_private.redact_key(payload, v_path, marker, v_secrets)).kept;
  end loop;
  v_listed := cardinality(v_secrets);

  if finds_secrets then
    select kept, secrets into payload, v_secrets
    from gateledger_private.without_secrets(payload, marker, true, spared, v_secrets);
  end if;

  v_kept := payload::text;
  for n in 1 .. cardinality(texts) loop
    continue when texts[n] is null;
    -- A found word that the payload still has elsewhere may be a program's name, and hiding it would keep no secret.
    texts[n] := gateledger_private.without_values(texts[n], array(
      select case when place <= v_listed or strpos(v_kept, left(secret #>> '{}', 12)) = 0 then secret end
      from unnest(v_secrets) with ordinality s (secret, place) order by place
    ), marker);
    if finds_secrets and gateledger_private.may_hold_secret(texts[n]) then
      select kept, secrets into v_text, v_secrets
      from gateledger_private.without_secrets(to_jsonb(texts[n]), marker, true, spared, v_secrets);
      texts[n] := v_text #>> '{}';
    end if;
  end loop;
end
$$;

comment on function gateledger_private.redact_call is
  'A payload and the texts that describe it, as they may be stored: without the values of these keys, and without the
  secrets that are found. One value has one marker throughout.';
