-- The condition "like", which allows in a policy what a person could allow with a click. likes.sql says what that is.

create or replace function gateledger_private.like_text(likeness gateledger_private.likeness)
returns text
language sql immutable
return case (likeness).kind
  when 'host' then 'https://' || (likeness).words[1]
  else gateledger_private.shell_text((likeness).words || (likeness).options)
end;

comment on function gateledger_private.like_text is 'A like as a rule spells it.';

create or replace function gateledger_private.like_covers(
  wider gateledger_private.likeness, other gateledger_private.likeness
)
returns boolean
language sql immutable
return (wider).kind = (other).kind and (wider).words = (other).words and (wider).options @> (other).options;

comment on function gateledger_private.like_covers is 'Whether every call of the other like is of this one too.';

create or replace function gateledger_private.written_like(value text)
returns gateledger_private.likeness
language plpgsql stable
as $$
declare
  v_commands text[] := gateledger_private.shell_commands(value);
begin
  if value ~ '^https?://' then
    return case when value ~ '^https?://[^/?#]+/?$' then
      gateledger_private.fetch_like(jsonb_build_object('url', value)) end;
  end if;
  return case when cardinality(v_commands) = 1 and strpos(v_commands[1], E'\x1a') = 0 then
    gateledger_private.command_like(v_commands[1], false) end;
end
$$;

comment on function gateledger_private.written_like is 'The like of a command or a site in a rule, or null.';

create or replace function gateledger_private.compile_like(
  place text, written jsonb, condition gateledger_private.condition
)
returns gateledger_private.condition
language plpgsql stable
as $$
declare
  v_value text;
  v_like gateledger_private.likeness;
begin
  if condition.is_negated or not condition.permits then
    perform gateledger_private.policy_fault(place, 'like can only allow', 'To stop a program, use type = "command".');
  end if;

  condition.choices := '[]';
  for v_value in select jsonb_array_elements_text(written -> 'values') loop
    v_like := gateledger_private.written_like(v_value);
    if v_like.kind is null then
      perform gateledger_private.policy_fault(place, format('%s has no like', gateledger_private.quoted(v_value)),
        'Give one command with no *, or a site with no path. For a shell, a removal or a push, use type = "command".');
    end if;
    condition.choices := condition.choices || to_jsonb(v_like);
    -- Most steps do not so much as name its program.
    condition.likes := condition.likes || gateledger_private.words_like(E'\x02' || v_like.words[1] || E'\x03');
  end loop;
  return condition;
end
$$;

comment on function gateledger_private.compile_like is 'Checks the values, and gives their likes.';

create or replace function gateledger_private.like_holds(
  condition gateledger_private.condition, call gateledger_private.policy_call
)
returns boolean
language plpgsql stable
as $$
declare
  v_step gateledger_private.step := call.steps[call.focus];
  v_like gateledger_private.likeness;
begin
  -- A redacted value may have been anything.
  if strpos(call.payload::text, rtrim(call.marker, ']')) > 0 then
    return false;
  elsif call.tool_name = 'WebFetch' then
    v_like := gateledger_private.fetch_like(call.payload);
  elsif call.doubt is null and v_step.command like any (condition.likes) then
    v_like := gateledger_private.step_like(v_step, call.root, case when call.payload ->> 'command' ~ '[|<]'
      then gateledger_private.fed_commands(call.payload ->> 'command') end);
  end if;
  if v_like.kind is null then
    return false;
  end if;
  return exists (
    select from jsonb_populate_recordset(null::gateledger_private.likeness, condition.choices) allowed
    where gateledger_private.like_covers(allowed, v_like)
  );
end
$$;

comment on function gateledger_private.like_holds is
  'Whether a standing approval of one of the likes would answer a fetch, or the step in focus.';
