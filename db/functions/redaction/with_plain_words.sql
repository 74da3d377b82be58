create or replace function gateledger_private.with_plain_words(payload jsonb, marker text)
returns jsonb
language plpgsql immutable parallel safe
as $$
declare
  v_word text := translate(marker, '[:]', '');
  v_start text := rtrim(marker, ']');
begin
  -- In jsonb's text, a quote that opens a value follows a space or a bracket. One inside a string never does.
  return regexp_replace(regexp_replace(payload::text, e'\\' || v_start || '(?:-[0-9]+)?]', v_word, 'g'),
    '([ [])"' || v_word || '"', e'\\1"' || marker || '"', 'g')::jsonb;
end
$$;

comment on function gateledger_private.with_plain_words is
  'A redacted payload with a plain word for each marker inside longer text. A marker that is a whole value stays.';
