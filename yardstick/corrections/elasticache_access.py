"""ElastiCache's users, user groups and serverless caches."""

from __future__ import annotations

from .elasticache import ARN
from .kept import Kept
from .kept_views import change_members, described
from .modelled import Document, Exchange, Refusal


def settle_user(call: Exchange, user: Document) -> None:
    mode = call.input.get("AuthenticationMode", {})
    if passwords := mode.get("Passwords") or call.input.get("Passwords"):
        user["Authentication"] = {"Type": "password", "PasswordCount": len(passwords)}
    elif mode or call.input.get("NoPasswordRequired"):
        user["Authentication"] = {"Type": "iam" if mode.get("Type") == "iam" else "no-password"}
    user["Engine"] = user["Engine"].lower()


USERS = Kept(
    "elasticache",
    ("UserId",),
    "CreateUser",
    "UserNotFound",
    updates=("ModifyUser",),
    delete="DeleteUser",
    exists="UserAlreadyExists",
    adds={"ARN": ARN + ":user:{UserId}", "Status": "active"},
    tagged_by="ARN",
    finish=settle_user,
)
described(USERS, "DescribeUsers")


def settle_user_group(_: Exchange, group: Document) -> None:
    held = set(group.get("UserIds", []))
    if held & set(group.get("UserIdsToAdd", [])):
        raise Refusal("InvalidParameterValue", "User is already a member of the user group")
    if set(group.get("UserIdsToRemove", [])) - held:
        raise Refusal("InvalidParameterValue", "User is not a member of the user group")
    change_members(group, "UserIds", "UserIdsToAdd", "UserIdsToRemove")
    group["Engine"] = group["Engine"].lower()


USER_GROUPS = Kept(
    "elasticache",
    ("UserGroupId",),
    "CreateUserGroup",
    "UserGroupNotFound",
    updates=("ModifyUserGroup",),
    delete="DeleteUserGroup",
    exists="UserGroupAlreadyExists",
    adds={"ARN": ARN + ":usergroup:{UserGroupId}", "Status": "active"},
    tagged_by="ARN",
    finish=settle_user_group,
)
described(USER_GROUPS, "DescribeUserGroups")


def settle_cache(_: Exchange, cache: Document) -> None:
    if cache.pop("RemoveUserGroup", False):
        del cache["UserGroupId"]
    host = f"{cache['ServerlessCacheName']}-abc.serverless.cache.amazonaws.com"
    cache["Endpoint"], cache["ReaderEndpoint"] = ({"Address": host, "Port": port} for port in (6379, 6380))
    cache["FullEngineVersion"] = f"{cache['MajorEngineVersion']}.1"


CACHES = Kept(
    "elasticache",
    ("ServerlessCacheName",),
    "CreateServerlessCache",
    "ServerlessCacheNotFoundFault",
    updates=("ModifyServerlessCache",),
    delete="DeleteServerlessCache",
    exists="ServerlessCacheAlreadyExistsFault",
    adds={
        "ARN": ARN + ":serverlesscache:{ServerlessCacheName}",
        "CreateTime": "{now}",
        "DailySnapshotTime": "04:00",
        "Description": " ",
        "MajorEngineVersion": "7",
        "SecurityGroupIds": ["sg-0default"],
        "SnapshotRetentionLimit": 0,
        "Status": "available",
        "SubnetIds": ["subnet-0a", "subnet-0b"],
    },
    tagged_by="ARN",
    finish=settle_cache,
)
described(CACHES, "DescribeServerlessCaches")
