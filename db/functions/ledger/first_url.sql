create or replace function gateledger_private.first_url(prose text)
returns text
language sql immutable strict parallel safe
-- "](" ends a URL too, or the label of a Markdown link would run on into its target.
return rtrim(
  split_part(
    substring(prose collate "und-x-icu"
      from '(?i)https?://[^\s"''`<>\\\u2018\u2019\u201c\u201d.,;:)\]][^\s"''`<>\\\u2018\u2019\u201c\u201d]*'),
    '](', 1
  ),
  '.,;:)]'
);

comment on function gateledger_private.first_url is
  'The first web address in a text, without the punctuation around it.';
