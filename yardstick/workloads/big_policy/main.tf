# A policy of 20 KB, the most that a bucket takes, built from 100 statements.

provider "aws" {
  s3_use_path_style = true
}

data "aws_iam_policy_document" "tenants" {
  dynamic "statement" {
    for_each = range(100, 200)
    content {
      sid       = "Tenant${statement.value}"
      actions   = ["s3:GetObject", "s3:PutObject", "s3:DeleteObject"]
      resources = ["arn:aws:s3:::tenants/${statement.value}/*"]
      principals {
        type        = "AWS"
        identifiers = ["arn:aws:iam::123456789${statement.value}:role/app"]
      }
    }
  }
}

resource "aws_s3_bucket" "tenants" {
  bucket = "tenants"
  policy = data.aws_iam_policy_document.tenants.json
}
