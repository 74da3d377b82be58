create or replace function gateledger_app.leaf_time(moment timestamptz)
returns text
language sql stable parallel safe
return case
  when moment >= '0001-01-01 00:00Z' and isfinite(moment)
    then to_char(moment at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.US"Z"')
  -- Only an edit puts a time out here, where the format above would drop the era and so hide the edit.
  else to_jsonb(moment at time zone 'UTC') #>> '{}'
end;

comment on function gateledger_app.leaf_time is 'A moment as a leaf spells it, whatever the session''s settings.';
