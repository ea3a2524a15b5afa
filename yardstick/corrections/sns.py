"""Topics return every attribute that was set."""

from __future__ import annotations

from typing import Any

from moto.sns.responses import SNSResponse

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
