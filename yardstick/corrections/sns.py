"""Topics, subscriptions and platform applications return what was set, as AWS does."""

from __future__ import annotations

from typing import Any

from moto.sns.responses import SNSResponse

from .modelled import Document, Exchange, handles
from .patching import Method, overrides


def kept(request: Any) -> dict[str, str]:
    topic = request.backend.get_topic(request._get_param("TopicArn"))
    attributes: dict[str, str] = vars(topic).setdefault("kept", {})
    return attributes


@overrides(SNSResponse)
def create_topic(self: Any, original: Method) -> Any:
    answer = original()
    vars(self.backend.get_topic(answer.result["TopicArn"])).setdefault("kept", self._get_attributes())
    return answer


@overrides(SNSResponse)
def set_topic_attributes(self: Any, original: Method) -> Any:
    kept(self)[self._get_param("AttributeName")] = self._get_param("AttributeValue") or ""
    return original()


@overrides(SNSResponse)
def get_topic_attributes(self: Any, original: Method) -> Any:
    answer = original()
    attributes = answer.result["Attributes"] | kept(self)
    answer.result["Attributes"] = {name: value for name, value in attributes.items() if value not in ("", "{}", None)}
    return answer


@handles("sns", "PutDataProtectionPolicy", "GetDataProtectionPolicy")
def data_protection_policy(call: Exchange) -> Document:
    call.ask("GetTopicAttributes", TopicArn=call.input["ResourceArn"])
    policy: Document = call.store("data protection policies").setdefault(call.input["ResourceArn"], {})
    policy.update(call.input)
    return policy


@handles("sns", "DeleteTopic")
def delete_topic(call: Exchange) -> None:
    call.store("data protection policies").pop(call.input["TopicArn"], None)


@handles("sns", "Subscribe", "SetSubscriptionAttributes")
def set_subscription_attributes(call: Exchange) -> Document:
    """moto refuses some attributes, and keeps those that are cleared."""
    if call.operation == "Subscribe":
        reply, given = call.forward(call.input | {"Attributes": {}}), call.input.get("Attributes", {})
    else:
        call.ask("GetSubscriptionAttributes", SubscriptionArn=call.input["SubscriptionArn"])
        reply, given = call.input, {call.input["AttributeName"]: call.input.get("AttributeValue")}
    call.store("subscriptions").setdefault(reply["SubscriptionArn"], {}).update(given)
    return reply


@handles("sns", "GetSubscriptionAttributes")
def get_subscription_attributes(call: Exchange) -> Document:
    given = call.store("subscriptions").get(call.input["SubscriptionArn"], {})
    held = {"FilterPolicyScope": "MessageAttributes", "RawMessageDelivery": "false"} | call.forward()["Attributes"]
    attributes = {name: value for name, value in (held | given).items() if value not in ("", "{}", None)}
    if "FilterPolicy" not in attributes:
        del attributes["FilterPolicyScope"]
    return {"Attributes": attributes}


@handles("sns", "GetPlatformApplicationAttributes")
def without_secrets(call: Exchange) -> Document:
    attributes = call.forward()["Attributes"]
    return {"Attributes": {name: value for name, value in attributes.items() if not name.startswith("Platform")}}
