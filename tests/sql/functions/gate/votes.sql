\ir ../../begin.psql
select plan(44);

create function tap.require(rules jsonb) returns integer
language sql security definer return gateledger.apply_policy(jsonb_build_object('tools', jsonb_build_object('issue_refund',
  jsonb_build_object('rules', (select jsonb_agg('{"type": "upper_limit", "key": "amount", "value": 100, "action": "review"}' || rule)
    from jsonb_array_elements(rules) rule)))));
select require('[{"reviewers": "Finance", "approvals": 2}]');
select enrol('finance', 'ann', 'bob', 'cy'), enrol('security', 'sam'), enrol('guests', 'gus');
select ask(task, '{"amount": 500}') from unnest('{two,revised,rejected,removed,disabled,stricter,looser,refused}'::text[]) task;

select refuses($$select answer('gus', 'two')$$, 'forbidden', 'an outsider cannot approve');
select refuses($$select answer('gus', 'two', 'reject')$$, 'forbidden', 'nor reject');
select refuses($$select answer('gus', 'two', 'request_changes', 'Less')$$, 'forbidden', 'nor ask for changes');
select lives_ok($$select answer('gus', 'two', 'comment', 'Looks fine')$$, 'but can comment');
select is(answer('ann', 'two') - '{thread_id,revision_id}'::text[],
  '{"status": "pending_review", "decision_id": null, "approvals_missing": 1}', 'one vote is not enough');
select is(answer('ann', 'two') -> 'approvals_missing', '1', 'nor the same person twice');
select is((select count(*) from gateledger_private.reviews where action = 'vote'), 1::bigint, 'which is stored once');
select ok(not poll('two') ? 'approval_token', 'a vote gives no token');
select is(options_for('bob', 'two'), '{"voters": ["ann"], "has_voted": false, "approvals_missing": 1, "too_few": false,
  "needs": [{"reviewers": "finance", "approvals": 2, "have": 1, "could_approve": ["bob", "cy"]}],
  "may_answer": true, "may_approve": true, "why_not": null, "policy_rejects": null, "standing_for": null, "like": null}', 'a page is told what is missing');
select is(array[options_for('ann', 'two') -> 'may_approve', options_for('gus', 'two') -> 'may_answer'], '{false,false}', 'and who cannot give it');
select is(answer('bob', 'two') ->> 'status', 'approved', 'a second person decides it');
select is(spend_token('two') -> 'valid', 'true', 'and the token works');
select results_eq($$select payload -> 'approvers' from gateledger.decisions$$, $$values ('["ann", "bob"]'::jsonb)$$, 'one ledger row names both');

select answer('ann', 'revised'), revise('revised', 'r1', 400);
select is(answer('bob', 'revised') ->> 'status', 'pending_review', 'a revision clears the votes');
select is(answer('ann', 'revised') ->> 'status', 'approved', 'and its voter may vote again');

select answer('ann', 'rejected');
select is(answer('bob', 'rejected', 'reject') ->> 'status', 'rejected', 'one rejection ends it');

select answer('cy', 'removed'), gateledger.remove_group_member('FINANCE', 'Cy');
select is(answer('ann', 'removed') ->> 'status', 'pending_review', 'a removed member''s vote does not count');
select enrol('finance', 'cy');
select is(options_for('cy', 'removed') -> 'voters', '["ann"]', 'nor does adding them again revive it');

select answer('cy', 'disabled'), gateledger.disable_person('cy');
select is(answer('ann', 'disabled') ->> 'status', 'pending_review', 'a disabled person''s vote does not count');
select gateledger.reset_person('cy') is null;
select is(options_for('cy', 'disabled') -> 'voters', '["ann"]', 'nor does enabling them revive it');
select is(answer('cy', 'disabled') ->> 'status', 'approved', 'they vote afresh');

select require('[{"reviewers": "security"}]');
select answer('ann', 'stricter');
select is(answer('bob', 'stricter') -> 'approvals_missing', '1', 'the policy in force must be satisfied too');
select is(answer('sam', 'stricter') ->> 'status', 'approved', 'by its own reviewers');
select gateledger.run_maintenance();
select ok(gateledger_private.may_answer(requirements, '{security}') and not gateledger_private.may_answer(requirements, '{guests}'),
  'maintenance tells the inbox of a new policy')
from gateledger_private.review_threads where task_id = 'looser';

select answer('ann', 'looser'), answer('bob', 'looser'), require('[{}]');
select is(options_for('ann', 'looser') -> 'may_approve', 'true', 'when policy comes to ask for less, a voter can finish it');
select is(answer('ann', 'looser') ->> 'status', 'approved', 'and does');
select refuses($$select answer('gus', 'refused')$$, 'forbidden', 'a looser policy does not lift the one that opened the thread');

select require('[{"action": "reject"}]');
select refuses($$select answer('ann', 'refused')$$, 'approval_refused', 'a policy in force that rejects refuses the approval');
select matches(options_for('ann', 'refused') ->> 'policy_rejects', 'reject', 'and the page is told why');
select is(answer('ann', 'refused', 'reject') ->> 'status', 'rejected', 'it can still be rejected');

select require('[{"reviewers": "finance"}, {"reviewers": "security"}, {}]'), ask('both', '{"amount": 500}');
select refuses($$select answer('gus', 'both')$$, 'forbidden', 'a rule with no reviewers does not open another''s to all');
select answer('ann', 'both');
select is(answer('bob', 'both') ->> 'status', 'pending_review', 'every matching rule must be satisfied');
select is(answer('sam', 'both') ->> 'status', 'approved', 'each by its group');

select require('[{"approvals": 2}]'), ask('any', '{"amount": 500}'), answer('gus', 'any');
select is(answer('sam', 'any') ->> 'status', 'approved', 'with no group, any two people');

select require('[{"reviewers": "security", "approvals": 2, "message": "Ask a person."}]');
select is(ask('few', '{"amount": 500}') ->> 'reason', 'Ask a person.', 'the agent is told a rule''s message, not its threshold');
select is(options_for('sam', 'few') -> 'too_few', 'true', 'a thread that too few could approve says so');

select require('[{}]'), ask('changes', '{"amount": 500}'), answer('ann', 'changes', 'request_changes', '100 at most');
select throws_like($$select answer('bob', 'changes', 'request_changes', '20 at most')$$, 'ann has asked%"100 at most"',
  'a second request for changes is shown the first');
select answer('bob', 'changes', 'comment', '20 would be better');
select is(array[poll('changes') -> 'message', poll('changes') -> 'comments'], array['"100 at most"', '["20 would be better"]']::jsonb[],
  'and a comment reaches a polling agent');

select ask('seen', '{"amount": 500}'), ask('same', '{"amount": 500.00}'), ask('other', '{"amount": 501}'), sign_in('ann') is null;
select call_digest as seen from gateledger_private.review_threads where task_id = 'seen' \gset
select is(gateledger.review_thread(id, 'original', 'approve', call_digest => :'seen') ->> 'status', 'approved', 'one screen answers identical calls')
from gateledger_private.review_threads where task_id = 'same';
select refuses(format($$select gateledger.review_thread(%L, 'original', 'approve', call_digest => %L)$$, id, :'seen'), 'stale_revision',
  'and no other') from gateledger_private.review_threads where task_id = 'other';

set local role gateledger_human;
select throws_ok($$select gateledger.add_group_member('finance', 'gus')$$, '42501', null, 'only an admin changes a group');
set local role gateledger_admin;
select refuses($$select gateledger.add_group_member('finance', 'nobody')$$, 'not_found', 'a member is a person');
select refuses($$select gateledger.add_group_member(U&'fin\200Bance', 'gus')$$, 'invalid_argument', 'a group''s name hides nothing');

select refuses($$select gateledger.remove_group_member('finanse', 'ann')$$, 'not_found', 'a misspelt group is no removal');

select * from finish();
