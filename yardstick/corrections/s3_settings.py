"""The settings of a bucket that moto lacks or refuses, and directory buckets."""

from __future__ import annotations

from datetime import UTC, datetime, timedelta

from .kept import Kept, Parent
from .modelled import ACCOUNT, Document, Exchange, Refusal, handles

BUCKET = Parent("Bucket", "GetBucketLocation", "DeleteBucket")
OWNER_IN_ACLS = "75aa57f09aa0c8caeab4f8c24e99d10f8e7faeebf76c078efc7c6caea54ba06a"
DIRECTORY_ENDING = "--x-s3"

for kind in ("Analytics", "IntelligentTiering", "Inventory", "Metrics"):
    noun = f"Bucket{kind}Configuration"
    Kept(
        "s3",
        ("Bucket", "Id"),
        f"Put{noun}",
        "NoSuchConfiguration",
        reads=(f"Get{noun}",),
        delete=f"Delete{noun}",
        regional=False,
        parent=BUCKET,
    )


def settings(call: Exchange) -> Document:
    call.ask(BUCKET.read, Bucket=call.input["Bucket"])
    held: Document = call.store("bucket settings", regional=False).setdefault(call.input["Bucket"], {})
    return held


@handles("s3", "PutBucketLogging", "PutBucketNotificationConfiguration")
def put_setting(call: Exchange) -> Document:
    setting = call.input.get("BucketLoggingStatus") or call.input.get("NotificationConfiguration") or {}
    settings(call)[call.operation.removeprefix("Put")] = setting
    return {}


@handles("s3", "GetBucketLogging", "GetBucketNotificationConfiguration")
def get_setting(call: Exchange) -> Document:
    return dict(settings(call).get(call.operation.removeprefix("Get"), {}))


def describe_tables(_: Exchange, item: Document) -> None:
    """An update gives one table's settings, beside the whole that the create gave."""
    whole = item["MetadataConfiguration"] | item
    store = f"arn:aws:s3tables:eu-west-1:{ACCOUNT}:bucket/aws-s3"
    place = {"TableBucketType": "aws", "TableBucketArn": store, "TableNamespace": f"b_{item['Bucket']}"}
    result = {"DestinationResult": place}
    for name in ("Inventory", "Journal"):
        table = whole[f"{name}TableConfiguration"]
        made = {"TableStatus": "ACTIVE", "TableName": name.lower(), "TableArn": f"{store}/table/{name.lower()}"}
        result[f"{name}TableConfigurationResult"] = table | ({} if "DISABLED" in table.values() else made)
    item["GetBucketMetadataConfigurationResult"] = {"MetadataConfigurationResult": result}


Kept(
    "s3",
    ("Bucket",),
    "CreateBucketMetadataConfiguration",
    "MetadataConfigurationNotFound",
    reads=("GetBucketMetadataConfiguration",),
    updates=("UpdateBucketMetadataInventoryTableConfiguration", "UpdateBucketMetadataJournalTableConfiguration"),
    delete="DeleteBucketMetadataConfiguration",
    exists="MetadataConfigurationAlreadyExists",
    finish=describe_tables,
    regional=False,
    parent=BUCKET,
)


@handles("s3", "PutObjectLockConfiguration")
def lock_objects(call: Exchange) -> Document | None:
    """A bucket with versioning may turn locks on at any time, whatever it holds."""
    bucket = call.input["Bucket"]
    if call.ask("GetBucketVersioning", Bucket=bucket).get("Status") != "Enabled":
        raise Refusal("InvalidBucketState", "Versioning must be 'Enabled' on the bucket", 409)
    settings(call)["ObjectLockConfiguration"] = {"ObjectLockConfiguration": call.input["ObjectLockConfiguration"]}
    return {}


@handles("s3", "GetObjectLockConfiguration")
def show_locks(call: Exchange) -> Document | None:
    return settings(call).get("ObjectLockConfiguration")


@handles("s3", "CreateBucket")
def create_directory_bucket(call: Exchange) -> Document | None:
    if not call.input["Bucket"].endswith(DIRECTORY_ENDING):
        return None
    given = call.input["CreateBucketConfiguration"]
    plain = {"LocationConstraint": call.region, "Tags": given.get("Tags", [])}
    reply = call.forward({"Bucket": call.input["Bucket"], "CreateBucketConfiguration": plain})
    settings(call)["Location"] = given["Location"]
    return reply | {"BucketArn": call.arn("s3express", f"bucket/{call.input['Bucket']}")}


@handles("s3", "HeadBucket")
def locate(call: Exchange) -> Document | None:
    place = call.store("bucket settings", regional=False).get(call.input["Bucket"], {}).get("Location")
    arn = call.arn("s3express", f"bucket/{call.input['Bucket']}")
    return place and {"BucketArn": arn, "BucketLocationName": place["Name"], "BucketLocationType": place["Type"]}


@handles("s3", "ListBuckets")
def list_buckets(call: Exchange) -> Document:
    """Directory buckets have a listing of their own, at the same path under another signing name."""
    wants_directories = "/s3express/" in call.request.headers["Authorization"]
    reply = call.forward()
    reply["Buckets"] = [it for it in reply["Buckets"] if it["Name"].endswith(DIRECTORY_ENDING) == wants_directories]
    return reply | {"Owner": {"ID": OWNER_IN_ACLS}}


@handles("s3", "CreateSession")
def create_session(_: Exchange) -> Document:
    keys = {"AccessKeyId": "session", "SecretAccessKey": "session", "SessionToken": "session"}
    return {"Credentials": keys | {"Expiration": datetime.now(UTC) + timedelta(minutes=5)}}


@handles("s3", "DeleteBucket")
def delete_bucket(call: Exchange) -> None:
    call.forward()
    call.store("bucket settings", regional=False).pop(call.input["Bucket"], None)


@handles("s3control", "ListTagsForResource", "TagResource", "UntagResource")
def tag_directory_bucket(call: Exchange) -> Document | None:
    bucket = call.input["ResourceArn"].partition(":bucket/")[2]
    return call.forward(call.input | {"ResourceArn": f"arn:aws:s3:::{bucket}"}) if bucket else None
