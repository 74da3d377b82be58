create or replace function gateledger.find_precedents(
  gate text, entry jsonb, surface text default null, max_results integer default 10
)
returns jsonb
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_filter gateledger_private.decision_filter := gateledger_private.parse_filters(jsonb_build_object(
    'gate', gateledger_private.checked_text('gate', gate, 200, required => true),
    'surface', gateledger_private.checked_text('surface', gateledger.normalize_surface(surface), 200)
  ));
  v_size integer := gateledger_private.checked_integer('max_results', coalesce(max_results, 10), 1, 100);
  v_precedents jsonb;
begin
  if jsonb_typeof(entry) is distinct from 'object' then
    perform gateledger_private.fail('invalid_entry',
      format('entry must be a JSON object, and is %s.', coalesce('a JSON ' || jsonb_typeof(entry), 'missing')),
      'Send what you know so far, such as {"title": "Round totals", "files": ["lib/cart_total.py"]}.');
  end if;
  perform gateledger_private.checked_json('entry', entry, 64, 512 * 1024);
  perform gateledger_private.require_index();

  v_precedents := gateledger_private.precedents_for(
    gateledger_private.resolve_gate(v_filter.gate), entry, v_filter.surface, v_size, left_out => null);

  return jsonb_build_object('precedents', v_precedents, 'warnings', case
    when v_precedents <> '[]' then '{}'
    when (gateledger_private.find_decisions(v_filter, 1, 0)).total = 0
    then 'Nothing is similar, since nothing has been rated there.'::text
      || gateledger_private.empty_result_warnings(v_filter)
    else array['No past decision is similar: none shares an uncommon word with the entry''s text. Keys, dates and '
      'verdicts are not compared. Give more of the description and the paths, or leave out the surface.']
  end);
end
$$;

comment on function gateledger.find_precedents is
  'The past decisions most like a draft entry, best first: one current rating for each artifact, with the terms that
  matched, an excerpt, people''s notes and outcomes. Likeness is shared uncommon words and paths.

  gate: A registered gate, such as pr_merge or issue_work.
  entry: The draft, with any keys. Its strings are compared, such as a title, a description and the paths changed.
  surface: Only decisions on this repository or area.
  max_results: The most precedents to give, up to 100.
  returns: precedents, each a decision as lists give it, with score, terms, matched_id, excerpt and outcomes; and
    warnings, which say so when nothing is similar.';
