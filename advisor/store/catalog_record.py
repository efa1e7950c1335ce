"""What a store records about a catalog, and how it tells two catalogs of one name apart."""

import json
from typing import NamedTuple

import numpy as np

from advisor.catalog import Catalog
from advisor.catalog.catalog import UNNAMED
from advisor.catalog.geography.user_distance import DISTANCE
from advisor.catalog.schema.files import schema_to_dict
from advisor.errors import AdvisorError

SAMPLED_NAMES = 16


class CatalogRecord(NamedTuple):
    """A catalog's name, source file, schema (as JSON) and sample of item names (as JSON)."""

    name: str
    source: str
    schema: str
    sample: str

    @classmethod
    def from_catalog(cls, catalog: Catalog) -> "CatalogRecord":
        """Make the record of a catalog as it is now."""
        schema = schema_to_dict(catalog.contents.schema)
        schema["columns"].pop(DISTANCE, None)
        # np.unique would add numpy.ma to start-up.
        rows = sorted(set(np.linspace(0, len(catalog) - 1, SAMPLED_NAMES).astype(int).tolist()))
        sample = [catalog.contents.names[row] for row in rows]
        return cls(catalog.name, catalog.source, json.dumps(schema), json.dumps(sample))

    def check_no_name_clash(self, catalog: Catalog) -> None:
        """Raise an `AdvisorError` if a catalog with this record's name is a different catalog.

        It is the same one if it comes from the same file, or has at least half of the sampled
        items, as a file that was moved does.
        """
        if self.source == catalog.source and self.name != UNNAMED:
            return
        names = json.loads(self.sample)
        if sum(catalog.contents.names.find(name) is not None for name in names) < len(names) / 2:
            raise AdvisorError(
                f'The store already knows another catalog named "{catalog.name}" '
                f"({self.source or 'with no file'}), and their profiles would mix. Give this one "
                "a name of its own with --name, or with name= in Python."
            )
