\ir ../../begin.psql
select plan(5);
set local role gateledger_admin;

select is(gateledger.add_gate('Deploy-Prod', 'release'), 'deploy_prod', 'the name is normalised');
select refuses($$select gateledger.add_gate('deploy_prod', 'x')$$, 'already_exists', 'a taken name');
select refuses($$select gateledger.add_gate('pr', 'x')$$, 'already_exists', 'an alias');
select refuses($$select gateledger.add_gate('a|b', 'x')$$, 'invalid_argument', 'punctuation');

set local role gateledger_recorder;
select is(promoted('{"release": "https://a.example.com/r/1"}', 'artifact_url', 'deploy prod'), 'https://a.example.com/r/1', 'its key gives the artifact');

select * from finish();
