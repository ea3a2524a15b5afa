"""Where moto is more lenient than AWS or lacks an operation, answers as AWS documents."""

from __future__ import annotations

import importlib
import pkgutil
from functools import partial

from werkzeug.wrappers import Response

from calls import Call, Fault, Forward

from .application_autoscaling import ApplicationAutoScaling
from .dynamodb import DynamoDb
from .eks import Eks
from .functions import durable_executions
from .kafka import Kafka
from .limits import ec2_limits, elbv2_limits
from .repeats import Repeats
from .route53 import zone_features

# Most modules install themselves, by patching moto or by handling an operation.
for module in pkgutil.iter_modules(__path__):
    importlib.import_module(f".{module.name}", __name__)


class Corrections:
    """Each service's layers, outermost first. They are made anew whenever the emulator is reset."""

    def __init__(self) -> None:
        self._repeats = Repeats()
        scaling = ApplicationAutoScaling()
        self._layers: dict[str, list[Fault]] = {
            "application-autoscaling": [scaling],
            "dynamodb": [DynamoDb()],
            "ec2": [ec2_limits],
            "ecs": [scaling.follow_services],
            "eks": [Eks()],
            "route53": [zone_features],
            "elasticloadbalancing": [elbv2_limits],
            "kafka": [Kafka()],
            "lambda": [durable_executions],
        }

    def __call__(self, call: Call, forward: Forward) -> Response:
        for layer in reversed(self._layers.get(call.service, [])):
            forward = partial(layer, call, forward)
        return self._repeats(call, forward)
