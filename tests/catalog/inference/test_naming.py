import pytest

from advisor import Advisor, Catalog


def test_a_catalog_of_only_names_still_offers_them():
    chat = Advisor(Catalog.from_records([{"name": name} for name in "ABCDE"])).start("ann")
    assert [chat.reply.item.name, chat.say("no").item.name] == ["A", "B"]
    assert chat.say("yes").done


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("host_name,title\nAnn,Loft\nBo,Barn\n", "Loft"),
        ("Company,Product\nAlder,Air\nCorrie,Pro\n", "Alder Air"),
        ("Make,Model\nAlder,Alder Six\nCorrie,Pro\n", "Alder Six"),
        ("winery,wine\nHill,Merlot\nVale,Syrah\n", "Hill Merlot"),
        ("name,brand\nMug,Alder\nJug,Corrie\n", "Mug"),
        (",barcode,thing\n0,'0401,Mug\n1,'0402,Jug\n", "Mug"),
        ("id,type,city\n7,Flat,Leeds\n8,Flat,York\n9,Barn,York\n", "Flat, Leeds, 7"),
    ],
)
def test_an_item_is_called_what_a_person_would_call_it(load, text, name):
    assert next(iter(load(text))).name == name


def test_a_maker_before_the_name_changes_no_id_and_can_still_be_asked_for(load):
    catalog = load("Company,Product\nAlder,Air\nCorrie,Pro\n")
    assert catalog.item("Air").name == "Alder Air"
    assert "Company" in catalog.columns


def test_several_columns_with_the_role_name_are_joined(load):
    schema = {"columns": {"a": {"role": "name"}, "b": {"role": "name"}}}
    assert next(iter(load("a,b\nAlder,Air\nCorrie,Pro\n", schema=schema))).name == "Alder Air"


def test_a_trim_follows_its_model_and_is_no_part_of_the_id(load):
    catalog = load("Make,Model,Variant\nTata,Nano,Xt\nKia,Rio,\n")
    assert [(item.id, item.name) for item in catalog] == [
        ("Nano", "Tata Nano Xt"),
        ("Rio", "Kia Rio"),
    ]
