\ir functions/people/name_key.sql
\ir functions/people/presented_person.sql
\ir functions/people/signed_in_person.sql
\ir functions/people/open_sign_in.sql
