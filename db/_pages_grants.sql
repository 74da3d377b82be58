-- The way in for the people's half of the server. Each page asks for a live session.
grant execute on function
  gateledger_private.viewer,
  gateledger_private.error_response,
  gateledger_private.ledger_page,
  gateledger_private.decision_id,
  gateledger_private.decision_page,
  gateledger_private.download_ids,
  gateledger_private.download_rows,
  gateledger_private.reviews_page,
  gateledger_private.review_page,
  gateledger_private.calibration_page,
  gateledger_private.people_page
  to gateledger_human;
