create or replace function gateledger_private.url_origin(url text)
returns text
language sql immutable strict parallel safe
return regexp_replace(url, '^([^:/?#]+://)(?:[^/?#]*@)?([[][^]/?#]*[]]|[^:/?#]*).*', '\1\2');

comment on function gateledger_private.url_origin is
  'The scheme and host of a URL, since its user, path and query can be secrets. What is no URL stays as it is.';
