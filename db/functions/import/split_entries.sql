create or replace function gateledger_private.split_entries(name text, content text, artifact_key text)
returns table (place integer, source text)
language plpgsql stable
set standard_conforming_strings = on
as $$
declare
  -- Trimming takes twelve bytes of memory for each character, so the start of the file answers whatever it can.
  v_head text := left(content, 100000);
  v_content text := substr(content, length(v_head) - length(ltrim(v_head, U&'\FEFF')) + 1);
  v_document json;
begin
  if gateledger_private.trimmed(v_head) is null and gateledger_private.trimmed(v_content) is null then
    perform gateledger_private.fail('invalid_json', 'The file is empty.', 'A ledger with no entries holds [].');
  end if;

  -- An indented document is never read by line, whatever its name: an inner line could pass for an entry.
  if name ~* '\.jsonl$' and left(v_content, 1000) !~ '^\s*(\[|\{\s*[\r\n])' then
    v_content := replace(replace(v_content, E'\r\n', E'\n'), E'\r', E'\n');
    -- Nor is a wrapper on a single line an entry.
    if coalesce(gateledger_private.trimmed(v_head), '') !~ '[\r\n]'
      and strpos(gateledger_private.trimmed(v_content), E'\n') = 0
    then
      begin
        v_document :=
          gateledger_private.wrapped_array(gateledger_private.checked_document('The file', v_content), artifact_key);
        return query select * from gateledger_private.split_entries('', v_document::text, artifact_key);
        return;
      exception when sqlstate 'GL000' or invalid_parameter_value then null;
      end;
    end if;
    return query
    select l.n::integer, gateledger_private.trimmed(l.line)
    from string_to_table(v_content, E'\n') with ordinality l (line, n)
    where gateledger_private.trimmed(l.line) is not null;
    return;
  end if;

  v_document := gateledger_private.checked_document('The file', v_content);
  if json_typeof(v_document) = 'object' then
    v_document := gateledger_private.wrapped_array(v_document, artifact_key);
  elsif json_typeof(v_document) <> 'array' then
    perform gateledger_private.fail('invalid_json', format('The file holds a JSON %s.', json_typeof(v_document)),
      'A ledger is an array of objects.');
  end if;
  return query select e.n::integer, e.value::text from json_array_elements(v_document) with ordinality e (value, n);
end
$$;

comment on function gateledger_private.split_entries is
  'The text of each entry in a file, with its place in the array or, in JSON Lines, its line.';
