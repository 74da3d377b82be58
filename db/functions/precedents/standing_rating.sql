create or replace function gateledger_private.standing_rating(id bigint, surface text)
returns bigint
language plpgsql stable
-- The plan is kept, and must still suit when the ledger has grown from nothing.
set enable_seqscan = off
set jit = off
as $$
declare
  v_rating record;
begin
  select d.id, d.gate, d.surface, d.artifact_url, d.is_retraction into v_rating
  from gateledger_private.gate_decisions d where d.id = standing_rating.id;

  -- A retraction says that the entry was not about that artifact, or should not have been written.
  if v_rating.is_retraction or exists (
    select from gateledger_private.gate_decisions later where later.corrects_id = v_rating.id and later.is_retraction
  ) then
    return null;
  elsif v_rating.artifact_url is not null then
    return (
      select c.id from gateledger_private.current_rating(v_rating.gate, v_rating.artifact_url) c
      where standing_rating.surface is null or c.surface = standing_rating.surface
    );
  end if;

  -- With no URL, only a correction says that two decisions are about one artifact.
  select d.id, d.surface into v_rating
  from gateledger_private.versions_of(standing_rating.id) version (id)
  join gateledger_private.gate_decisions d on d.id = version.id
  where not exists (select from gateledger_private.gate_decisions later where later.corrects_id = d.id offset 0)
  order by d.id desc
  limit 1;
  return case when surface is null or v_rating.surface = surface then v_rating.id end;
end
$$;

comment on function gateledger_private.standing_rating is
  'The rating that now stands for a decision''s artifact, if there is one on the surface. A null surface is any.';
