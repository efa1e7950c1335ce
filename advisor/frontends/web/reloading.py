"""A host that follows its catalog when that is added again."""

import logging
import time
from collections.abc import Callable
from typing import Any

from advisor.store import StoreError

CHECK_SECONDS = 1


class ReloadingHost:
    """Stands for the host that `open_host` gave last, and opens another for each new edition."""

    def __init__(
        self, open_host: Callable[[], Any], read_edition: Callable[[], str | None]
    ) -> None:
        self._open_host, self._read_edition = open_host, read_edition
        self._edition = read_edition()  # first, so that a change while opening is not missed
        self._host = open_host()

    def watch(self) -> None:
        """Keep checking, for as long as the process lives."""
        while True:
            time.sleep(CHECK_SECONDS)
            self.check()

    def check(self) -> None:
        """Change to a new edition once it is ready. If there is none to be had, the old stays."""
        edition = None
        try:
            if (edition := self._read_edition()) in (None, self._edition):
                return
            self._host = self._open_host()
        except Exception as error:
            if edition is not None:
                logging.getLogger("advisor").error("The old catalog is still served. %s", error)
            if isinstance(error, StoreError):  # which may pass, so it is worth another try
                return
        self._edition = edition

    def __getattr__(self, name: str) -> Any:
        return getattr(self._host, name)
