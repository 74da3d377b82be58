"""Writers that share a session."""

RECORD = "select gateledger.record_decision('pr', 'shop', '{}', writing_session_id => 'shared')"


def test_the_first_use_of_a_session_keeps_no_other_writer_waiting(db):
    with db.connect(autocommit=False) as first:
        first.execute(RECORD)
        db.rows("set lock_timeout = '5s'")
        assert db.value(RECORD)["gate_decision"]["writing_session_id"] == "shared"

    db.rows("select gateledger.delete_session('shared')")
    assert db.rows("select writing_session_id from gateledger.decisions") == [(None,), (None,)]
