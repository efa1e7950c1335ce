SHOPIFY = """\
Name,Email,Financial Status,Created at,Lineitem quantity,Lineitem name,Lineitem sku,Cancelled at
#6,cy@example.com,paid,2024-06-01 09:00:00 -0400,1,Silk Liner - Small,L-S,2024-06-02
#5,Ann@Example.com,paid,2024-05-01 09:00:00 -0400,1,Summit Mitt - Large,M-L,
#4,,paid,2024-04-01 09:00:00 -0400,1,Hat & Scarf,B-1,
#3,bob@example.com,refunded,2024-03-01 09:00:00 -0500,1,Silk Liner - Small,L-S,
#3,bob@example.com,,2024-03-01 09:00:00 -0500,1,Hat & Scarf,B-1,
#2,bob@example.com,paid,2024-02-01 09:00:00 -0500,1,Gift Card,,
#2,,,,2,Hat & Scarf,,
#1,ann@example.com,paid,2024-01-01 09:00:00 -0500,1,Liner (old name),L-S,
"""


def test_a_shopify_export(read, chosen, shop):
    expected = "ann@example.com:liner bob@example.com:beanie ann@example.com:mitt"
    assert chosen(SHOPIFY, shop) == expected
    found = read(SHOPIFY, shop)
    assert found.matched_by == {"SKU": 1, "name": 1, "name without its variant": 1}
    assert found.left_out == [
        ("not a choice by its status", 2, "line 5", "refunded"),
        ("cancelled", 1, "line 2", "2024-06-02"),
        ("no user", 1, "line 4", ""),
        ("not in the catalog", 1, "line 7", "Gift Card"),
    ]


def test_a_woocommerce_export_goes_by_email_and_product_id(chosen):
    text = (
        "Order Number,Order Status,Order Date,Customer User ID,Email (Billing),Item #,Product Id\n"
        "51,Completed,2024-01-01 10:00,0,ann@example.com,1,7\n"
        ",,,,,2,8\n"
        "52,wc-failed,2024-01-02 10:00,3,bob@example.com,1,9\n"
        ",,,,,2,10\n"
    )
    assert chosen(text) == "ann@example.com:7 ann@example.com:8"


def test_a_shops_guests_are_not_one_customer(chosen):
    assert chosen("order_id,customer_id,item\n51,0,1\n52,4,2\n53,Guest,3\n") == "4:2"
    assert chosen("user,item\n0,1\n") == "0:1"


def test_without_order_numbers_only_a_row_with_no_user_and_no_date_continues(chosen):
    assert chosen("user,date,item\nann,2024-01-01,1\n,,2\n,2024-01-02,3\n,,4\n") == "ann:1 ann:2"


def test_returns_and_mere_views_are_no_choices(chosen):
    text = "user,item,event,quantity\nann,1,view,1\nann,2,purchase,1\nann,3,purchase,-1\n"
    assert chosen(text) == "ann:2"


def test_a_status_and_an_id_count_however_they_are_spelled(chosen):
    assert chosen("user,item,status\nann,1,Refunded.\nann,2E+00,paid\n") == "ann:2"
