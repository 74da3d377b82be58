create or replace function gateledger_private.note_text(note jsonb)
returns text
language sql stable strict
return format('NOTE by %s (%s: %s)%s: %s%s',
  case
    when note ->> 'author' is null then 'an unknown author'
    else gateledger_private.quoted(note ->> 'author', 200)
  end,
  note ->> 'channel',
  note ->> 'provenance',
  ', ' || (note ->> 'received_at'),
  gateledger_private.quoted(note ->> 'verdict', null),
  case when note ->> 'note' is not null then ' ' || gateledger_private.quoted(note ->> 'note', null) end
);

comment on function gateledger_private.note_text is
  'A note for a model. Only this starts a line with NOTE: an agent''s text is always quoted within a line.';
