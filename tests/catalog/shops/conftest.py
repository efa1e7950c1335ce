import pytest

from advisor import Advisor

SHOPIFY = """\
Handle,Title,Body (HTML),Vendor,Type,Published,Option1 Name,Option1 Value,Option2 Name,\
Option2 Value,Variant Inventory Tracker,Variant Inventory Qty,Variant Inventory Policy,\
Variant Price,Variant Barcode,Image Src,Cost per item,Status
mitt,Mitt,<p>Warm</p>,Alp,Gloves,true,Size,Small,Color,Red,shopify,4321,deny,30,01,http://x.test/1,7.77,active
mitt,,,,,,,Large,,Red,shopify,2,deny,60,02,http://x.test/2,7.77,
mitt,,,,,,,Large,,Black,shopify,2,deny,40,03,,7.77,
mitt,,,,,,,,,,,,,,,http://x.test/3,,
liner,Liner,Thin,Berg,Gloves,true,COLOUR,Black,SIZE,L,shopify,0,deny,20,04,,7.77,active
liner,,,,,,,Black,,Small,shopify,1,deny,20,05,,7.77,
gauntlet,Gauntlet,Long,Alp,Gloves,true,Size,Large,Color,Blue,shopify,-1,continue,35,06,,7.77,active
wax,Wax,Fast,Berg,Care,true,Title,Default Title,,,,0,deny,9,07,,7.77,active
hat,Hat,Wool,Berg,Hats,true,Color,Red,,,shopify,0,deny,15,08,,7.77,active
sketch,Sketch,,Alp,Hats,true,Title,Default Title,,,,,,5,09,,7.77,draft
relic,Relic,,Alp,Hats,true,Title,Default Title,,,,,,5,10,,7.77,archived
secret,Secret,,Alp,Hats,FALSE,Title,Default Title,,,,,,5,11,,7.77,active
"""


@pytest.fixture
def shop_text():
    return SHOPIFY


@pytest.fixture
def shop(load):
    return load(SHOPIFY)


@pytest.fixture(scope="session")
def found():
    """The ids that match: found(shop, Constraint("Size", ("Large",)))."""
    return lambda catalog, *moves: {i.id for i in Advisor(catalog).find(moves, count=999).items}
