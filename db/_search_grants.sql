-- Calibration is reading.
grant execute on function
  gateledger.get_gate_calibration,
  gateledger.list_gate_surfaces,
  gateledger_private.tool_get_gate_calibration,
  gateledger_private.tool_list_gate_surfaces,
  gateledger_private.tool_get_gate_decision
  to gateledger_reader, gateledger_recorder, gateledger_human, gateledger_admin;
