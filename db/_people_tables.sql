\ir tables/people.sql
\ir tables/sign_ins.sql
\ir tables/sign_in_failures.sql
