"""A function with two versions, its code in a file and in a bucket, and a table."""

import io
import json
import zipfile
from pathlib import Path

TRUST = {"Effect": "Allow", "Principal": {"Service": "lambda.amazonaws.com"}, "Action": "sts:AssumeRole"}


def archive(text):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as files:
        files.writestr(zipfile.ZipInfo("main.py"), text)
    return packed.getvalue()


def given(cloud):
    code, s3, functions = archive("one"), cloud.client("s3"), cloud.client("lambda")
    Path(__file__).with_name("code.zip").write_bytes(code)
    s3.create_bucket(Bucket="releases", CreateBucketConfiguration={"LocationConstraint": "eu-west-1"})
    s3.put_bucket_versioning(Bucket="releases", VersioningConfiguration={"Status": "Enabled"})
    version = s3.put_object(Bucket="releases", Key="code.zip", Body=code)["VersionId"]

    trust = json.dumps({"Statement": [TRUST]})
    role = cloud.client("iam").create_role(RoleName="web", AssumeRolePolicyDocument=trust)["Role"]["Arn"]
    settings = {"Role": role, "Runtime": "python3.13", "Handler": "main.handle", "Publish": True}
    functions.create_function(FunctionName="web", Code={"ZipFile": code}, **settings)
    functions.update_function_code(FunctionName="web", ZipFile=archive("two"), Publish=True)

    table = cloud.client("dynamodb").create_table(
        TableName="orders",
        BillingMode="PAY_PER_REQUEST",
        KeySchema=[{"AttributeName": "id", "KeyType": "HASH"}],
        AttributeDefinitions=[{"AttributeName": "id", "AttributeType": "S"}],
    )
    function = "arn:aws:lambda:eu-west-1:123456789012:function:web"
    return {"given": {"function": function, "table": table["TableDescription"]["TableArn"], "version": version}}
