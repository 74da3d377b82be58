-- Every secret here is made up. In a case, what stands between « and » must go, and all else must stay.
\ir ../../begin.psql
\ir ../../helpers/policy.psql
select no_plan();

create function tap.cleaned(payload jsonb) returns jsonb
language sql return (gateledger_private.redact_call(payload, '{}', '{}', gateledger_private.may_hold_secret(payload::text), '{}', '#')).payload;

select is(cleaned(to_jsonb(translate(given, '«»', ''))) #>> '{}', regexp_replace(given, '«[^»]*»', '#', 'g'), to_json(given)::text)
from unnest(array[
  'PGPASSWORD=«x» psql', 'export STRIPE_KEY=«x»', 'mysql -p«x»', 'curl -u a:«x»', 'app --password «x»', 'curl -H ''X-API-Key: «x»''',
  'curl https://h/?api_key=«x»&page=2', 'aws configure set aws_secret_access_key «x»', 'http h Authorization:Bearer «x»', 'psql postgres://a:«x!y»@h',
  'curl https://hooks.slack.com/services/T0001/B0002/«madeUp0123456789madeUp01»', 'redis-cli -u redis://:«p@ss»@h:6379',
  'PGPASSWORD="«hunter2»" psql -U postgres; rm -rf x', 'MYSQL_PWD=''«pa$$w0rd!»'' mysql', 'sudo -E env DB_PASS=«abc» ./run', 'docker run -e API_TOKEN=«abc» img',
  'mysqldump -h db -P 3306 -u root -p«abc» shop && mysql -p«def» copy', e'curl -sS \\\n  -X POST --user "me@x.test:«abc»" https://h', 'curl -fsu a:«abc» h',
  'app --db-password=«abc» --api-key "«def»"', 'sudo mysql -v --host db --password «abc»', 'sshpass -p «abc» ssh h', 'docker login -u me -p «abc» r.test',
  'redis-cli -h h -a «abc» ping', 'psql "host=h password=«abc» user=me"', 'Server=h;Pwd=«abc»;', 'npm config set //r.test/:_authToken «abc»',
  'curl -H "PRIVATE-TOKEN: «abc»" -H "Cookie: sid=«def»" h', 'curl -H "Authorization: «a1b2c3d4e5»" h', 'curl -d ''{"password": "«abc»"}'' h',
  'curl -d "{\"client_secret\":\"«abc»\"}" h', 'sudo curl -s -H ''X-API-Key: «abc»'' h', 'https://h/f?sv=1&sig=«a%2Bb»',
  e'# Local\nNODE_ENV=production\nDB_PASSWORD=«swordfish»\r\nJWT_SECRET="«a/b+c==»"\nSECRET_KEY_BASE=«abc»\nPORT=80\n',
  e'db:\n  password: «swordfish»\n  POSTGRES_PASSWORD: «example»\n', e'[default]\naws_session_token = «Fw0GZXIvYXdzE»\n', 'const apiKey = "«abc123»";',
  'os.environ["API_KEY"] = "«abc»"', 'TOKEN=«abc»; curl -H "Authorization: Bearer $TOKEN" h',
  'API_KEY_2=«abc» DB_PW=«def» SECRET_PROD=«/x9Kq2LmN» run', 'alter role bob with password ''«abc»''', '<password>«abc»</password>', '''password'' => ''«abc»'',',
  'git clone https://«0123456789abcdef0123456789abcdef»@h/r',

  'PGPASSWORD=''«Tr0ub4dor&3»'' psql', 'cd "a b" && PGHOST=h DB_PASS="«a;b(c)|d»" ./run; reboot', e'# Local\nA=''b''\nexport API_KEY=''«a&b»''\n',
  'mysql -u root -p''«a&b»'' shop', 'curl -s -u ''me:«a;b»'' h', 'ssh -t h mysql --password «abc»', 'timeout 5 app --token «abc»',
  'ssh me@h password: «made1up23»', 'npx -y app --prod --token «abc»',
  'ssh h TOKEN=''«a»;reboot''', 'eval TOKEN=''«a»;reboot''', 'ssh h mysql -p''«a»;reboot''', 'TOKEN=''a;reboot''; eval $TOKEN', 'TOKEN="«a»;$(reboot)"',
  e'echo ''\nTOKEN='';reboot;''''', e'# it''s\necho ''\nTOKEN='';reboot;''''', e'cat <<E\n''\nE\necho ''\nTOKEN='';reboot;''''', e'ssh h \\\nTOKEN=''«a»;reboot''',
  'ssh h --token reboot', 'ssh -i k h -l --token reboot', 'timeout 5 --token reboot', 'chroot --token reboot',

  'git commit -m ''fix token: refresh''', 'alias token=reboot; token', 'X=Authorization:Bearer x86_64-linux-gnu-gcc', 'curl token:a1b2c3d4@example.com',
  'SSH_KEY=/Users/me/id CACHE_KEY_2=abc run',
  'TOKEN=$(curl https://h/x) make', 'TOKEN=`cat t` make', 'TOKEN=a$(reboot) make', 'TOKEN= reboot', 'TOKEN="rm -rf /"', 'TOKEN=${OTHER} make',
  'TOKEN=«a»;reboot', 'echo ''TOKEN='';reboot;''''', 'TOKEN=reboot; $TOKEN', 'TOKEN=reboot; sudo "${TOKEN}"', 'PASSWORD=reboot; sh -c "$PASSWORD"',
  'sudo -p --password reboot', 'env -u --token reboot', 'A=token: reboot', 'A=Authorization:Bearer reboot', '> --token reboot', 'sudo --ask-password reboot', e'app --password\nreboot',
  'mysql -p shop', 'mysql -P3306', 'mkdir -p build', 'docker run -u 1000:1000 img', 'docker login --password-stdin r.test', 'NODE_OPTIONS=--max-old-space-size=4096 npm test',
  'SSH_KEY=~/.ssh/id_rsa TOKEN_FILE=t OLD_PWD=/srv/app run', 'MAX_TOKENS=100 PUBLIC_KEY=abc run', 'grep -rn password src', 'sort --key 2 f', 'gh secret set API_TOKEN --body "$T"',
  'password = get_password()', 'connect(password=pw, token=self.token)', 'api_key = os.environ["API_KEY"]', e'  password: string\n  token: Token;\n', e'self.token = token\n',
  'if password == "":', '<li key="row">', 'const CACHE_KEY = "users"', 'The token: it expires.', 'password: ${{ secrets.DB }}', 'API_KEY=<your key>', 'Use an Authorization: Bearer $T header'
]) given;

select is(cleaned(translate(given, '«»', '')::jsonb), regexp_replace(regexp_replace(given, '«[0-9]+»', '"#"'), '«[^»]*»', '#', 'g')::jsonb, given)
from unnest(array[
  '{"db": {"password": "«x»"}}', '{"a": [{"b": {"clientSecret": "«a;b&(c)\"d\\»"}}]}', '{"env": {"STRIPE_KEY": "«x»", "NODE_OPTIONS": "--inspect"}}',
  '{"headers": {"Authorization": "Bearer «x»", "X-Api-Key": "«y»"}}', '{"password": «123456»}', '{"argv": ["app", "--password", "«x»"]}',
  '{"env": [{"name": "DB_PASSWORD", "value": "«x»"}]}', '{"token": "«abc123»"}', '{"pwd": "«abc123»"}', '{"pwd": "C:\\web2"}',
  '{"max_tokens": 100, "key": "a1b2c3d4e5", "next_page_token": "abc", "token": "USDC", "password": true, "secret": "", "api_key": "OPENAI_API_KEY"}',
  '{"password": "rm -rf /", "token": "$(reboot)"}', '{"argv": ["sudo", "-p", "--password", "reboot"]}'
]) given;

create function tap.stored(task text) returns gateledger_private.approval_requests
language sql return (select r from gateledger_private.approval_requests r where task_id = task);
create function tap.shown(task text, value text) returns text
language sql return coalesce(replace(value, rtrim((stored(task)).marker, ']'), '[r'), value);

select gateledger.request_decision('edit', 'edit', 'Set it to second2', '{"new": "TOKEN=second2 A_KEY=same3", "old": "TOKEN=first1 A_KEY=same3"}',
  preview => e'-first1\n+second2');
select is(shown('edit', concat_ws(e'\n', (stored('edit')).payload, (stored('edit')).subject, (stored('edit')).preview)),
  e'{"new": "TOKEN=[r] A_KEY=[r-2]", "old": "TOKEN=[r-3] A_KEY=[r-2]"}\nSet it to [r]\n-[r-3]\n+[r]',
  'with no policy, each value has a marker of its own, in the payload and in the texts');
select gateledger.log_event('edit', 'tool.failed', 'app --token abc', '{"password": "x"}');
select is((select replace(event_summary || payload::text, rtrim(marker, ']'), '[r') from gateledger_private.task_events),
  'app --token [r-2]{"password": "[r]"}', 'and so in an event');
select gateledger.request_decision('decoy', 'sh', 'sh: reboot now', '{"command": "reboot now", "password": "reboot"}');
select is((stored('decoy')).subject, 'sh: reboot now', 'a decoy does not hide a program in the subject');

select ask('far', jsonb_build_object('command', 'sudo' || repeat(' -n', 60) || ' -u --token reboot'), 'Bash');
select alike((stored('far')).payload ->> 'command', '% reboot', 'a program that a command is seen to run stays, however far its wrapper is');

select gateledger.apply_policy('{"tools": {
  "pay": {"rules": [{"type": "one_of", "key": "order.token", "values": ["gold"], "action": "review"},
    {"type": "budget", "within": 60, "value": 5, "per": ["api_key", "url"], "action": "reject"}]},
  "sh": {"rules": [{"type": "command", "key": "command", "values": ["rm *"], "action": "reject"}]}}}');
select ask('pay', '{"order": {"token": "gold"}, "api_key": "team1", "url": "https://h/?token=abc", "token": "hidden"}', 'pay');
select is(shown('pay', (stored('pay')).payload::text)::jsonb, '{"order": {"token": "gold"}, "api_key": "team1", "url": "https://h/?token=abc", "token": "[r]"}',
  'no guess hides a value that a rule or a budget reads');
select ask('sh', '{"command": "PGPASSWORD=abc psql"}', 'sh');
select is(shown('sh', (stored('sh')).payload ->> 'command'), 'PGPASSWORD=[r] psql', 'but a command that a rule reads loses its secret');
select gateledger.apply_policy('{"tools": {"t": {"default": "allow", "rules": [{"type": "contains", "key": "k", "value": "x", "action": "reject"}]}}}');
select is((judged('t', '{"k": "[redacted:1-2]"}', '[redacted:1]')).status, 'pending_review', 'a numbered marker is in doubt too');

select gateledger.apply_policy('{"redact_secrets": false, "tools": {}}');
select ask('off', '{"password": "x"}');
select is((stored('off')).payload, '{"password": "x"}', 'a policy can turn it off');

select * from finish();
