"""S3 Tables and S3 Vectors, which moto serves only in part."""

from __future__ import annotations

from .kept import Kept, Parent
from .modelled import Document, Exchange, Refusal, handles

GONE, EXISTS = "NotFoundException", "ConflictException"
IN_BUCKET = Parent("tableBucketARN", "GetTableBucket", "DeleteTableBucket")
OWNED = {"createdAt": "{now}", "createdBy": "{account}", "ownerAccountId": "{account}"}
ENCRYPTED = {"encryptionConfiguration": {"sseAlgorithm": "AES256"}}
TABLE = ("tableBucketARN", "namespace", "name")


def _jobs(**settings: Document) -> Document:
    return {"configuration": {job: {"status": "enabled", "settings": {job: each}} for job, each in settings.items()}}


def _set_job(call: Exchange, item: Document) -> None:
    if "value" in call.input:
        item["configuration"] = item["configuration"] | {call.input["type"]: call.input["value"]}
    item["type"] = "customer"


Kept(
    "s3tables",
    ("tableBucketARN",),
    "CreateTableBucket",
    GONE,
    reads=("GetTableBucket", "GetTableBucketEncryption", "GetTableBucketMaintenanceConfiguration"),
    lists=("ListTableBuckets",),
    updates=("PutTableBucketEncryption", "PutTableBucketMaintenanceConfiguration"),
    delete="DeleteTableBucket",
    exists=EXISTS,
    adds={"arn": "arn:aws:s3tables:{region}:{account}:bucket/{name}", "tableBucketARN": "{arn}"}
    | OWNED
    | ENCRYPTED
    | _jobs(icebergUnreferencedFileRemoval={"unreferencedDays": 3, "nonCurrentDays": 10}),
    tagged_by="arn",
    finish=_set_job,
)


class InNamespace(Kept):
    """A namespace is text in most inputs, and a list of one in every reply."""

    def _given(self, call: Exchange) -> Document:
        name = call.input.get("namespace")
        return call.input | ({"namespace": [name]} if isinstance(name, str) else {})


NAMESPACES = InNamespace(
    "s3tables",
    TABLE[:2],
    "CreateNamespace",
    GONE,
    reads=("GetNamespace",),
    lists=("ListNamespaces",),
    delete="DeleteNamespace",
    exists=EXISTS,
    adds=OWNED,
)

TABLES = InNamespace(
    "s3tables",
    TABLE,
    "CreateTable",
    GONE,
    reads=("GetTable", "GetTableEncryption", "GetTableMaintenanceConfiguration"),
    lists=("ListTables",),
    updates=("PutTableMaintenanceConfiguration",),
    delete="DeleteTable",
    exists=EXISTS,
    adds={"tableARN": "{tableBucketARN}/table/{hex}", "modifiedAt": "{now}", "modifiedBy": "{account}"}
    | {"versionToken": "{hex}", "warehouseLocation": "s3://{hex}--table-s3"}
    | OWNED
    | ENCRYPTED
    | _jobs(
        icebergCompaction={"targetFileSizeMB": 512},
        icebergSnapshotManagement={"minSnapshotsToKeep": 1, "maxSnapshotAgeHours": 120},
    ),
    tagged_by="tableARN",
    finish=_set_job,
)


@handles("s3tables", "RenameTable")
def rename(call: Exchange) -> Document:
    table = TABLES.find(call)
    TABLES.remove(call, table)
    table["name"] = call.input.get("newName", table["name"])
    table["namespace"] = [call.input.get("newNamespaceName", call.input["namespace"])]
    TABLES.keep(call, table)
    return {}


def _refuse_unless_empty(service: str, operation: str, children: Kept) -> None:
    @handles(service, operation)
    def delete(call: Exchange) -> None:
        if children.matching(call):
            raise Refusal(EXISTS, "The resource that you tried to delete is not empty")


_refuse_unless_empty("s3tables", "DeleteNamespace", TABLES)
_refuse_unless_empty("s3tables", "DeleteTableBucket", NAMESPACES)

Kept(
    "s3tables",
    TABLE[:1],
    "PutTableBucketPolicy",
    GONE,
    reads=("GetTableBucketPolicy",),
    delete="DeleteTableBucketPolicy",
    parent=IN_BUCKET,
)
Kept("s3tables", TABLE, "PutTablePolicy", GONE, reads=("GetTablePolicy",), delete="DeleteTablePolicy", parent=IN_BUCKET)


class ByNameOrArn(Kept):
    def _given(self, call: Exchange) -> Document:
        given = dict(call.input)
        if name := given.get("vectorBucketName"):
            given["vectorBucketArn"] = call.arn("s3vectors", f"bucket/{name}")
        if name := given.get("indexName"):
            given["indexArn"] = f"{given['vectorBucketArn']}/index/{name}"
        return given


VECTOR_DEFAULTS = {"creationTime": "{now}", "encryptionConfiguration": {"sseType": "AES256"}}

ByNameOrArn(
    "s3vectors",
    ("vectorBucketArn",),
    "CreateVectorBucket",
    GONE,
    reads=("GetVectorBucket",),
    lists=("ListVectorBuckets",),
    delete="DeleteVectorBucket",
    exists=EXISTS,
    adds=VECTOR_DEFAULTS,
    tagged_by="vectorBucketArn",
)
INDEXES = ByNameOrArn(
    "s3vectors",
    ("indexArn",),
    "CreateIndex",
    GONE,
    reads=("GetIndex",),
    lists=("ListIndexes",),
    delete="DeleteIndex",
    exists=EXISTS,
    adds=VECTOR_DEFAULTS,
    tagged_by="indexArn",
)
_refuse_unless_empty("s3vectors", "DeleteVectorBucket", INDEXES)
ByNameOrArn(
    "s3vectors",
    ("vectorBucketArn",),
    "PutVectorBucketPolicy",
    GONE,
    reads=("GetVectorBucketPolicy",),
    delete="DeleteVectorBucketPolicy",
    parent=Parent("vectorBucketArn", "GetVectorBucket", "DeleteVectorBucket"),
)
