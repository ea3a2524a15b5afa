"""A partner has offered this account a source of events."""


def given(cloud):
    cloud.client("events").create_partner_event_source(Name="aws.partner/example.com/shop", Account="123456789012")
    return {}
