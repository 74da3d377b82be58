-- The one list of invisible characters. The pages read it from this file, so keep to escapes that Python's re knows.
create or replace function gateledger_private.invisible_pattern()
returns text
language sql immutable parallel safe
return '['
  -- Controls, but for tab and newline.
  '\u0001-\u0008\u000b-\u001f\u007f-\u009f'
  -- Line separators, direction marks, joiners and the other format characters.
  '\u00ad\u0600-\u0605\u061c\u06dd\u070f\u0890\u0891\u08e2\u200b-\u200f\u2028-\u202e\u2060-\u206f\ufeff\ufff0-\ufffb'
  '\U000110bd\U000110cd\U00013430-\U0001343f\U0001bca0-\U0001bca3\U0001d173-\U0001d17a'
  -- Letters, marks and symbols that draw nothing.
  '\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0\ufffc\U0001d159'
  -- Variation selectors and tags.
  '\u180b-\u180f\ufe00-\ufe0f\U000e0000-\U000e0fff'
  ']';

comment on function gateledger_private.invisible_pattern is
  'A regular expression for one character that a reader cannot see.';
