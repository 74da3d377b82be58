create or replace function gateledger_private.labelled_credential_pattern()
returns text
language sql immutable parallel safe
-- Anyone can write a label, so what follows must also be unlike a path: no early slash, or four capitals.
return
  '((?:[Aa]uthorization|AUTHORIZATION)(?:\\?["''])?: (?:\\?["''])?(?:[Bb]earer|[Bb]asic|[Tt]oken) )'
    '([A-Za-z0-9][A-Za-z0-9._~+-]{11}[A-Za-z0-9._~+/-]*=*)|'
  '((?:aws_secret_access_key|AWS_SECRET_ACCESS_KEY|SecretAccessKey)(?:=| = |(?:\\?["''])?: )(?:\\?["''])?)'
    '((?:[a-z0-9+/]*[A-Z]){4}[A-Za-z0-9+/]{4,})|'
  '(://[A-Za-z0-9._~%+-]*:)([A-Za-z0-9._~%+-]+)(@)';

comment on function gateledger_private.labelled_credential_pattern is
  'Matches a credential that is known by its place: a header, a setting, or a URL''s password. Even groups are it.';
