"""The parameter groups of RDS, ElastiCache and Redshift. moto's cannot be reset, and know no defaults."""

from __future__ import annotations

from .kept import Kept
from .kept_views import described
from .modelled import Document, Exchange, Refusal, handles

DEFAULTS = {"autovacuum": "1", "require_ssl": "true", "timeout": "0"}
"""A few stand for each engine's. A parameter that is set to its default does not count as the user's."""


def serve(service: str, noun: str, key: str, errors: str, arn: tuple[str, str]) -> None:
    groups = Kept(
        service,
        (key,),
        f"Create{noun}ParameterGroup",
        f"{errors}ParameterGroupNotFound",
        delete=f"Delete{noun}ParameterGroup",
        exists=f"{errors}ParameterGroupAlreadyExists",
        adds={arn[0]: f"arn:aws:{service}:{{region}}:{{account}}:{arn[1]}:{{{key}}}"},
        tagged_by=arn[0],
    )
    described(groups, f"Describe{noun}ParameterGroups")

    @handles(service, f"Modify{noun}ParameterGroup", f"Reset{noun}ParameterGroup")
    def write(call: Exchange) -> Document:
        held = groups.find(call).setdefault("its parameters", {})
        given = call.input.get("Parameters") or call.input["ParameterNameValues"]
        if len(given) > 20:
            raise Refusal("InvalidParameterValue", "Cannot modify more than 20 parameters in a single request")
        for parameter in given:
            name, value = parameter["ParameterName"], parameter.get("ParameterValue")
            if call.operation.startswith("Reset") or value == DEFAULTS.get(name):
                held.pop(name, None)
            elif held.get(name, {}).get("ParameterValue") != value:  # AWS ignores a new method alone
                held[name] = parameter | {"Source": "user"}
        return {key: call.input[key]}

    @handles(service, f"Describe{noun}Parameters")
    def read(call: Exchange) -> Document:
        unset = {"Source": "engine-default", "ApplyMethod": "pending-reboot"}
        held = {name: {"ParameterName": name, "ParameterValue": value} | unset for name, value in DEFAULTS.items()}
        held |= groups.find(call).get("its parameters", {})
        return {"Parameters": [each for each in held.values() if call.input.get("Source") in (None, each["Source"])]}


serve("rds", "DB", "DBParameterGroupName", "DB", ("DBParameterGroupArn", "pg"))
serve("rds", "DBCluster", "DBClusterParameterGroupName", "DB", ("DBClusterParameterGroupArn", "cluster-pg"))
serve("elasticache", "Cache", "CacheParameterGroupName", "Cache", ("ARN", "parametergroup"))
serve("redshift", "Cluster", "ParameterGroupName", "Cluster", ("ARN", "parametergroup"))
