-- Finding a text wherever it is stored, without it ever being stored or logged itself.

create or replace function gateledger_private.json_spelling(part text)
returns text
language sql stable strict parallel safe
return left(substr(to_json(part)::text, 2), -1);

comment on function gateledger_private.json_spelling is 'A text as it is written inside a JSON string.';

create or replace function gateledger_private.value_holds(value jsonb, spellings text[])
returns boolean
language plpgsql stable parallel safe
as $$
begin
  return exists (
    -- Through an array, because jsonb_path_query takes quadratic time to hand out many results.
    select from jsonb_array_elements(
      jsonb_path_query_array(value, 'strict $.** ? (@.type() == "string" || @.type() == "number")')
      || jsonb_path_query_array(value, 'strict $.** ? (@.type() == "object").keyvalue().key')
    ) item, unnest(spellings) spelling
    where strpos(item #>> '{}', spelling) > 0
  );
end
$$;

comment on function gateledger_private.value_holds is 'Whether a decoded string, a number or a key holds a text.';

create or replace function gateledger_private.holders(part text)
returns table (table_name text, column_name text, kind text, id text, can_erase boolean)
language plpgsql stable
as $$
declare
  -- A value may itself hold JSON, as a command or one of policy's reasons can.
  v_spellings text[] := array[part, gateledger_private.json_spelling(part)];
  v_printed text[] := array[v_spellings[2], gateledger_private.json_spelling(v_spellings[2])];
  v_kind text;
  v_row jsonb;
  v_left jsonb;
begin
  -- By a setting, because EXECUTE would spell a parameter out in its plan, which auto_explain can log.
  perform set_config('gateledger.sought_once', v_printed[1], true),
    set_config('gateledger.sought_twice', v_printed[2], true);

  for table_name, v_kind in
    select c.relname, k.name from pg_class c
    left join unnest('{request,review,event,token_use,decision,thread}'::text[]) k (name)
      on c.oid = gateledger_private.table_of(k.name)::regclass
    where c.relnamespace = 'gateledger_private'::regnamespace and c.relkind = 'r'
      -- These hold only hashes, or copies of what the others hold.
      and c.relname <> all ('{seals, seal_queue, stub_lists, text_packs, vocabulary, older_postings, policy_tools,
        budget_entries, webhook_outbox}'::name[])
  loop
    for v_row in execute format($sql$
      select whole from gateledger_private.%I t, lateral (select to_jsonb(t) offset 0) j (whole),
        lateral (select whole::text offset 0) p (printed)
      where strpos(printed, (select current_setting('gateledger.sought_once'))) > 0
        or strpos(printed, (select current_setting('gateledger.sought_twice'))) > 0
    $sql$, table_name) loop
      kind := case when v_kind <> 'decision' or v_row ->> 'gate' = 'tool_call' then v_kind end;
      v_left := v_row;
      if kind is not null then
        v_left := v_row - 'salt' || gateledger_private.erased_values(kind, v_row -> 'payload');
      end if;
      id := coalesce(v_row ->> 'id', v_row ->> 'version');

      for column_name, can_erase in
        select c.key, false from jsonb_each(v_left) c where gateledger_private.value_holds(c.value, v_spellings)
        union all
        -- A verdict only repeats its request and its review, which are found by themselves.
        select c.key, true from jsonb_each(v_row) c
        where kind <> 'decision' and c.key = any (gateledger_private.content_columns(kind))
          and c.value <> v_left -> c.key and gateledger_private.value_holds(c.value, v_spellings)
      loop
        return next;
      end loop;
    end loop;
  end loop;

  perform set_config('gateledger.sought_once', '', true), set_config('gateledger.sought_twice', '', true);
end
$$;

comment on function gateledger_private.holders is
  'Each column of each row that holds a text, and whether erasing would remove it there. It reads every table.';

-- Postgres can be set to log a statement's parameters, but never its results. So the command line fetches a pad, and
-- sends the text masked with it.

create or replace function gateledger_app.one_time_pad()
returns bytea
language sql volatile security definer
set search_path = pg_catalog, pg_temp
return decode(set_config('gateledger.pad',
  (select string_agg(gateledger_private.random_hex(1024), '') from generate_series(1, 4)), true), 'hex');

comment on function gateledger_app.one_time_pad is '4,096 random bytes, which this transaction remembers for unmasked.';

create or replace function gateledger_app.unmasked(masked bytea)
returns text
language plpgsql volatile strict
as $$
declare
  v_bytes bytea := decode(current_setting('gateledger.pad'), 'hex');
begin
  for v_at in 0 .. length(v_bytes) - 1 loop
    v_bytes := set_byte(v_bytes, v_at, get_byte(v_bytes, v_at) # get_byte(masked, v_at));
  end loop;
  return convert_from(rtrim(v_bytes, decode('00', 'hex')), 'UTF8');
end
$$;

comment on function gateledger_app.unmasked is
  'The text that was filled up with zero bytes and XORed with this transaction''s pad.';
