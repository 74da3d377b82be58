create or replace function gateledger_private.first_url(prose text)
returns text
language plpgsql immutable strict parallel safe
set standard_conforming_strings = on
as $$
declare
  -- "](" ends a URL too, or the label of a Markdown link would run on into its target.
  v_run text := split_part(
    substring(prose collate "und-x-icu"
      from '(?i)https?://[^\s"''`<>\\\u2018\u2019\u201c\u201d.,;:)\]][^\s"''`<>\\\u2018\u2019\u201c\u201d]*'),
    '](', 1
  );
  v_url text := rtrim(v_run, '.,;:)]');
  v_unclosed integer;
begin
  -- Every list repeats a row's URLs, so they cannot be as long as an entry.
  if length(v_url) > 16384 then
    return null;
  elsif v_url = v_run then
    return v_url;
  end if;
  -- A bracket that the URL itself opened is part of it, as in /wiki/Gate_(logic).
  v_unclosed := length(translate(v_url, ')]', '')) - length(translate(v_url, '([', ''));
  return v_url || left(substring(substr(v_run, length(v_url) + 1) from '^[])]*'), greatest(v_unclosed, 0));
end
$$;

comment on function gateledger_private.first_url is
  'The first web address in a text, without the punctuation around it. One of over 16,384 characters is none.';
