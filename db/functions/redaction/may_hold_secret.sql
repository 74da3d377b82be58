-- Every request passes through this function, so the signs are written into it as constants. On the short text of most
-- calls, LIKE takes less than half the time of one regular expression for them all.
do $$
begin
  execute (
    select pg_catalog.format($sql$
      create or replace function gateledger_private.may_hold_secret(value text, guessing boolean default true)
      returns boolean
      language sql immutable parallel safe
      -- Many a task's id would otherwise have the sign sk-.
      return replace(lower(value collate "C"), 'task-', '-')
        like any (case when guessing then %L::text[] else %L::text[] end)
    $sql$,
      pg_catalog.array_agg(distinct sign),
      pg_catalog.array_agg(distinct sign) filter (where not is_guess) || '%private key%'::text)
    from gateledger_private.secret_kinds, pg_catalog.unnest(signs) sign
  );
end
$$;

comment on function gateledger_private.may_hold_secret is 'False when without_secrets() would surely change nothing.';
