"""What one server process needs to know."""

import json
import os
from dataclasses import asdict, dataclass, field

_VARIABLE = "GATELEDGER_WORKER_SETTINGS"


@dataclass(frozen=True)
class Settings:
    public_url: str
    # A half without a URL is not served.
    agents_url: str | None = None
    people_url: str | None = None
    pages_url: str | None = None
    data_dir: str | None = None  # Of the embedded cluster.
    listen_url: str | None = None
    allowed_hosts: list[str] = field(default_factory=list)
    pool_size: int = 10
    statement_timeout: float = 30
    max_waiting: int = 5000

    @property
    def people_reach(self) -> str:
        """The URL of the pages."""
        return self.pages_url or self.public_url

    def export(self) -> None:
        """Hand these settings to the worker processes."""
        os.environ[_VARIABLE] = json.dumps(asdict(self))

    @classmethod
    def inherited(cls) -> "Settings":
        return cls(**json.loads(os.environ[_VARIABLE]))
