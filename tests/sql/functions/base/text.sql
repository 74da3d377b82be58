\ir ../../begin.psql
select plan(6);

select is(gateledger_private.visible(e'plain é 漢\ttext\n'), e'plain é 漢\ttext\n', 'ordinary text is left alone');
select is(gateledger_private.visible(U&'\202Ea\200B\200Bb\+0E0041'), '\u202ea\u200b\u200bb\udb40\udc41',
  'invisible characters become their JSON escapes, at the ends and side by side too');
select is(gateledger_private.visible(U&'\3164\115F\1160\FFA0\2800'), '\u3164\u115f\u1160\uffa0\u2800',
  'so do letters and symbols that draw nothing');
select is(gateledger_private.visible(U&'\2764\FE0F'), U&'\2764\FE0F', 'an emoji stays one');
select is(
  gateledger_private.structured_text(to_jsonb(U&'\2764\FE0F\200D\+01F525 a\200D \0645\200C\200C'::text))::jsonb #>> '{}',
  U&'\2764\FE0F\200D\+01F525 a' || '\u200d ' || U&'\0645\200C' || '\u200c',
  'structured content keeps a joiner that is spelling, but none after ASCII or after another');
select is(gateledger_private.structured_text(to_jsonb(U&'a\202E'::text))::jsonb #>> '{}', 'a\u202e',
  'in structured content, the escape outlasts the client''s parsing');

select * from finish();
