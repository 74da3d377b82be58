-- Refusing a call, and warning of a near miss.

create or replace function gateledger_private.fail(code text, message text, hint text)
returns void
language plpgsql stable
as $$
declare
  v_error gateledger.error_codes;
begin
  select * into strict v_error from gateledger.error_codes e where e.code = fail.code;
  raise exception using
    errcode = v_error.sqlstate,
    message = fail.message,
    detail = format('%s: %s', v_error.code, v_error.meaning),
    hint = fail.hint;
end
$$;

comment on function gateledger_private.fail is
  'Raises an error of the catalogue. The message says what was wrong, and the hint what to do.';

create or replace function gateledger_private.nearest(value text, known text[])
returns text
language sql immutable strict parallel safe
return (
  -- Only the start of a long value is compared, so that its length is not paid for again with each candidate.
  select candidate
  from gateledger_private.fold(left(value, 255)) folded, unnest(known) candidate,
    gateledger_private.fold(candidate) folded_candidate
  order by
    -- "shop" is a better guess at "shop_staging" than any other word of four letters.
    least(
      gateledger_private.edit_distance(folded, folded_candidate),
      case strpos(folded_candidate, folded)
        when 0 then null
        when 1 then 1.5
        else 2.5
      end
    ),
    candidate collate "C"
  limit 1
);

comment on function gateledger_private.nearest is 'The known value that a misspelt one most likely meant.';

create or replace function gateledger_private.did_you_mean(value text, known text[])
returns text
language sql stable parallel safe
return (
  select case
    when guess is null then 'None is known yet.'
    when strpos(folded_guess, folded) > 0 or strpos(folded, folded_guess) > 0
      or gateledger_private.edit_distance(folded, folded_guess) <= greatest(length(folded), length(folded_guess)) / 2
    then format('Did you mean %s?', gateledger_private.quoted(guess, 200))
    -- An agent takes a question for advice, and would read an unrelated history.
    else format('None is close: the nearest known is %s.', gateledger_private.quoted(guess, 200))
  end
  from gateledger_private.nearest(value, known) guess, gateledger_private.fold(left(value, 255)) folded,
    gateledger_private.fold(guess) folded_guess
);

comment on function gateledger_private.did_you_mean is 'A sentence that names the nearest known value.';

create or replace function gateledger_private.unknown_name_warnings(given jsonb, known text[])
returns text[]
language plpgsql stable
as $$
begin
  if given - known = '{}' then
    return array[]::text[];
  end if;
  return array(
    select format('The parameter %s is unknown, and was ignored. %s',
      gateledger_private.quoted(name, 60), gateledger_private.did_you_mean(name, known))
    from jsonb_object_keys(given - known) name
    limit 5
  );
end
$$;

comment on function gateledger_private.unknown_name_warnings is
  'A warning for each of the first few names that mean nothing.';

create or replace function gateledger_app.add_warnings(result jsonb, warnings text[])
returns jsonb
language sql stable parallel safe
return case
  when cardinality(warnings) > 0 and jsonb_typeof(result) = 'object'
  then result || jsonb_build_object('warnings', to_jsonb(warnings) || coalesce(result -> 'warnings', '[]'))
  else result
end;

comment on function gateledger_app.add_warnings is 'A result with more warnings in front of its own.';
