"""The characters that a reader cannot see, from the list that the database uses."""

import re

from gateledger.schema.script import DB

_SOURCE = (DB / "functions" / "base" / "invisible_pattern.sql").read_text()
INVISIBLE = re.compile("[" + "".join(re.findall(r"(?m)^ +'(\\.+)'$", _SOURCE)) + "]")
