\ir tables/people.sql
\ir tables/sign_ins.sql
