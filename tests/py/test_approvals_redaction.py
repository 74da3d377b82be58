"""Redaction and the keyed digest work on the text of JSON, so they are held to what they would do to its values."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

# Made up, and put together here so that no scanner takes them for real ones.
CREDENTIALS = st.sampled_from([prefix + "aB3d" * 9 for prefix in ("ghp_", "npm_", "sk-", "rk_" + "live_")])
AWKWARD = st.lists(st.sampled_from(["\\", '"', "\n", "\t", "n", "\x01", "\x02", "\x03", "\x0b", "é", ".0", "0]", ", "]))
TEXTS = AWKWARD.map("".join)
NUMBERS = st.sampled_from(["1", "1.0", "1.00", "10", "10.0", "1.5", "1.50", "1.05", "0.0", "0", "-1.0", "100", "1.001"])


def test_only_the_credential_changes(db):
    @settings(max_examples=150)
    @given(TEXTS, st.sampled_from(' \n\t"=:'), CREDENTIALS, TEXTS)
    def check(before, gap, credential, after):
        def payload(middle):
            return {before: [after, {"text": f"{before}{gap}{middle};{after}"}]}

        redact = "select payload from gateledger_private.redact_call(%s, '{}', '{}', true, '{}', '#')"
        assert db.value(redact, payload(credential)) == payload("#")

    check()


def test_calls_share_a_digest_exactly_when_they_are_equal(db):
    compare = """
        select (one = other) = (gateledger_private.call_digest('t', one) = gateledger_private.call_digest('t', other))
        from cast(%s as jsonb) one, cast(%s as jsonb) other"""

    @settings(max_examples=150)
    @given(TEXTS, NUMBERS, NUMBERS, st.booleans())
    def check(text, one, other, as_string):
        def payload(number):
            return f'{{"a": {json.dumps(text)}, "b": [{json.dumps(number + "]") if as_string else number}, 2.0]}}'

        assert db.value(compare, payload(one), payload(other))

    check()
