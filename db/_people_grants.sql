-- Managing people.
grant select on gateledger.people to gateledger_admin;
grant execute on function
  gateledger.add_person,
  gateledger.reset_person,
  gateledger.disable_person,
  gateledger_private.set_password
  to gateledger_admin;

-- Signing in, and what a signed-in person writes.
grant execute on function
  gateledger.add_note,
  gateledger_private.link_holder,
  gateledger_private.set_password,
  gateledger_private.password_recipe,
  gateledger_private.sign_in,
  gateledger_private.sign_out
  to gateledger_human;
