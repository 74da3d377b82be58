-- The people who sign in, their passwords and their sessions.

\if :fresh
\ir ../tables/people.sql
\ir ../tables/sign_ins.sql
\ir ../tables/sign_in_failures.sql
\endif

\ir ../views/people.sql
\ir ../functions/people/name_key.sql
\ir ../functions/people/checked_name.sql
\ir ../functions/people/person_id.sql
\ir ../functions/people/presented_person.sql
\ir ../functions/people/signed_in_person.sql
\ir ../functions/people/signed_in_admin.sql
\ir ../functions/people/disable_person.sql
\ir ../functions/people/reset_person.sql
\ir ../functions/people/add_person.sql
\ir ../functions/people/link_holder.sql
\ir ../functions/people/set_password.sql
\ir ../functions/people/check_throttle.sql
\ir ../functions/people/password_recipe.sql
\ir ../functions/people/open_sign_in.sql
\ir ../functions/people/sign_in.sql
\ir ../functions/people/sign_out.sql
\ir ../functions/people/change_password.sql
\ir ../functions/people/manage_person.sql

grant select on gateledger.people to gateledger_admin;
grant execute on function
  gateledger.add_person, gateledger.reset_person, gateledger.disable_person, gateledger_app.set_password
  to gateledger_admin;
grant execute on function
  gateledger_app.change_password, gateledger_app.link_holder, gateledger_app.set_password,
  gateledger_app.password_recipe, gateledger_app.sign_in, gateledger_app.sign_out, gateledger_app.manage_person
  to gateledger_human;
