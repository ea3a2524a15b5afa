# Each setting of a bucket as a resource of its own, with an edit that changes or clears each argument.

variable "edited" { default = false }

data "aws_canonical_user_id" "own" {}

locals {
  first  = !var.edited
  region = "eu-west-1"
  owner  = "123456789012"
  key    = "arn:aws:kms:eu-west-1:123456789012:key/11111111-1111-1111-1111-111111111111"
  tags   = local.first ? { Team = "web + shop", Old = "yes" } : { Team = "shop" }
  site   = aws_s3_bucket.this["site"].id
  copies = aws_s3_bucket.this["copies"].id
}

resource "aws_s3_bucket" "this" {
  for_each      = toset(["site", "copies", "plain"])
  bucket        = "settings-${each.key}"
  force_destroy = true
}

data "aws_s3_bucket" "site" { bucket = local.site }

resource "aws_s3_bucket_versioning" "site" {
  region                = local.region
  bucket                = local.site
  expected_bucket_owner = local.owner
  mfa                   = "arn:aws:iam::123456789012:mfa/root 123456"
  versioning_configuration {
    status     = "Enabled"
    mfa_delete = "Disabled"
  }
}

resource "aws_s3_bucket_versioning" "copies" {
  bucket = local.copies
  versioning_configuration { status = "Enabled" }
}

resource "aws_s3_bucket_versioning" "plain" {
  bucket = aws_s3_bucket.this["plain"].id
  versioning_configuration { status = local.first ? "Disabled" : "Suspended" }
}

resource "aws_s3_bucket_accelerate_configuration" "site" {
  region                = local.region
  bucket                = local.site
  expected_bucket_owner = local.owner
  status                = local.first ? "Enabled" : "Suspended"
}

resource "aws_s3_bucket_request_payment_configuration" "site" {
  region                = local.region
  bucket                = local.site
  expected_bucket_owner = local.owner
  payer                 = local.first ? "Requester" : "BucketOwner"
}

resource "aws_s3_bucket_ownership_controls" "site" {
  region = local.region
  bucket = local.site
  rule { object_ownership = local.first ? "BucketOwnerPreferred" : "ObjectWriter" }
}

resource "aws_s3_bucket_acl" "site" {
  region                = local.region
  bucket                = local.site
  expected_bucket_owner = local.owner
  acl                   = local.first ? "private" : "public-read"
}

resource "aws_s3_bucket_acl" "copies" {
  bucket = local.copies
  access_control_policy {
    owner { id = data.aws_canonical_user_id.own.id }
    grant {
      permission = "FULL_CONTROL"
      grantee {
        type = "CanonicalUser"
        id   = data.aws_canonical_user_id.own.id
      }
    }
    grant {
      permission = local.first ? "WRITE" : "READ_ACP"
      grantee {
        type = "Group"
        uri  = "http://acs.amazonaws.com/groups/s3/LogDelivery"
      }
    }
  }
}

resource "aws_s3_bucket_public_access_block" "copies" {
  region                  = local.region
  bucket                  = local.copies
  block_public_acls       = local.first
  block_public_policy     = local.first
  ignore_public_acls      = !local.first
  restrict_public_buckets = true
  skip_destroy            = false
}

resource "aws_s3_account_public_access_block" "account" {
  account_id              = local.owner
  block_public_acls       = false
  block_public_policy     = false
  ignore_public_acls      = local.first
  restrict_public_buckets = !local.first
}

data "aws_s3_account_public_access_block" "account" { depends_on = [aws_s3_account_public_access_block.account] }

resource "aws_s3_bucket_policy" "copies" {
  region = local.region
  bucket = local.copies
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect    = "Allow"
      Principal = { Service = "logging.s3.amazonaws.com" }
      Action    = "s3:PutObject"
      Resource  = "arn:aws:s3:::${local.copies}/${local.first ? "logs" : "access"}/*"
    }]
  })
}

data "aws_s3_bucket_policy" "copies" { bucket = aws_s3_bucket_policy.copies.id }

resource "aws_s3_bucket_cors_configuration" "site" {
  region                = local.region
  bucket                = local.site
  expected_bucket_owner = local.owner
  cors_rule {
    id              = local.first ? "uploads" : null
    allowed_headers = local.first ? ["*"] : null
    allowed_methods = ["PUT", "POST"]
    allowed_origins = ["https://shop.invalid"]
    expose_headers  = local.first ? ["ETag"] : null
    max_age_seconds = local.first ? 3000 : null
  }
  cors_rule {
    allowed_methods = ["GET"]
    allowed_origins = ["*"]
  }
}

resource "aws_s3_bucket_server_side_encryption_configuration" "copies" {
  region                = local.region
  bucket                = local.copies
  expected_bucket_owner = local.owner
  rule {
    bucket_key_enabled       = local.first
    blocked_encryption_types = local.first ? ["SSE-C"] : ["NONE"]
    apply_server_side_encryption_by_default {
      sse_algorithm     = local.first ? "aws:kms" : "AES256"
      kms_master_key_id = local.first ? local.key : null
    }
  }
}

resource "aws_s3_bucket_logging" "site" {
  region                = local.region
  bucket                = local.site
  expected_bucket_owner = local.owner
  target_bucket         = local.copies
  target_prefix         = local.first ? "logs/" : ""
  target_object_key_format {
    partitioned_prefix { partition_date_source = local.first ? "EventTime" : "DeliveryTime" }
  }
  target_grant {
    permission = "READ"
    grantee {
      type = local.first ? "Group" : "CanonicalUser"
      uri  = local.first ? "http://acs.amazonaws.com/groups/s3/LogDelivery" : null
      id   = local.first ? null : data.aws_canonical_user_id.own.id
    }
  }
}

resource "aws_s3_bucket_logging" "plain" {
  bucket        = aws_s3_bucket.this["plain"].id
  target_bucket = local.copies
  target_prefix = "plain/"
  target_object_key_format {
    simple_prefix {}
  }
  target_grant {
    permission = "WRITE"
    grantee {
      type          = "AmazonCustomerByEmail"
      email_address = "logs@shop.invalid"
    }
  }
}

resource "aws_s3_bucket_website_configuration" "site" {
  region                = local.region
  bucket                = local.site
  expected_bucket_owner = local.owner
  index_document { suffix = "index.html" }
  error_document { key = local.first ? "error.html" : "404.html" }
  routing_rule {
    condition {
      key_prefix_equals               = "docs/"
      http_error_code_returned_equals = local.first ? "404" : null
    }
    redirect {
      host_name               = "docs.invalid"
      http_redirect_code      = "301"
      protocol                = "https"
      replace_key_prefix_with = local.first ? "manual/" : null
      replace_key_with        = local.first ? null : "moved.html"
    }
  }
}

resource "aws_s3_bucket_website_configuration" "copies" {
  bucket = local.copies
  index_document { suffix = "index.html" }
  routing_rules = jsonencode([{ Redirect = { ReplaceKeyWith = local.first ? "a.html" : "b.html" } }])
}

resource "aws_s3_bucket_website_configuration" "plain" {
  bucket = aws_s3_bucket.this["plain"].id
  redirect_all_requests_to {
    host_name = "shop.invalid"
    protocol  = local.first ? "https" : null
  }
}

resource "aws_s3_bucket_notification" "site" {
  region      = local.region
  bucket      = local.site
  eventbridge = local.first
  lambda_function {
    id                  = "thumbnails"
    lambda_function_arn = "arn:aws:lambda:eu-west-1:123456789012:function:thumbnails"
    events              = ["s3:ObjectCreated:*"]
    filter_prefix       = local.first ? "images/" : null
    filter_suffix       = ".png"
  }
  queue {
    queue_arn = "arn:aws:sqs:eu-west-1:123456789012:all"
    events    = ["s3:ObjectRestore:Post"]
  }
  queue {
    id            = "removals"
    queue_arn     = "arn:aws:sqs:eu-west-1:123456789012:removals"
    events        = local.first ? ["s3:ObjectRemoved:*"] : ["s3:ObjectRemoved:Delete", "s3:ObjectTagging:*"]
    filter_prefix = "orders/"
    filter_suffix = local.first ? ".json" : null
  }
  topic {
    id            = "losses"
    topic_arn     = "arn:aws:sns:eu-west-1:123456789012:losses"
    events        = ["s3:ReducedRedundancyLostObject"]
    filter_prefix = local.first ? "a/" : null
    filter_suffix = local.first ? ".txt" : null
  }
}

resource "aws_s3_bucket_replication_configuration" "site" {
  region = local.region
  bucket = aws_s3_bucket_versioning.site.bucket
  role   = "arn:aws:iam::123456789012:role/copier"
  token  = "token"
  rule {
    id       = "orders"
    priority = 2
    status   = local.first ? "Enabled" : "Disabled"
    delete_marker_replication { status = "Disabled" }
    existing_object_replication { status = "Enabled" }
    filter {
      and {
        prefix = "orders/"
        tags   = local.tags
      }
    }
    source_selection_criteria {
      replica_modifications { status = "Enabled" }
      sse_kms_encrypted_objects { status = "Enabled" }
    }
    destination {
      bucket        = "arn:aws:s3:::${aws_s3_bucket_versioning.copies.bucket}"
      account       = local.owner
      storage_class = local.first ? "STANDARD_IA" : null
      access_control_translation { owner = "Destination" }
      encryption_configuration { replica_kms_key_id = local.key }
      metrics {
        status = "Enabled"
        event_threshold { minutes = 15 }
      }
      replication_time {
        status = "Enabled"
        time { minutes = 15 }
      }
    }
  }
  rule {
    id     = "rest"
    status = "Enabled"
    delete_marker_replication { status = "Enabled" }
    filter { prefix = local.first ? "images/" : null }
    destination { bucket = "arn:aws:s3:::${local.copies}" }
  }
  rule {
    priority = 3
    status   = "Enabled"
    delete_marker_replication { status = "Disabled" }
    filter {
      tag {
        key   = "Copy"
        value = "yes"
      }
    }
    destination { bucket = "arn:aws:s3:::${local.copies}" }
  }
}

resource "aws_s3_bucket_replication_configuration" "copies" {
  bucket = aws_s3_bucket_versioning.copies.bucket
  role   = "arn:aws:iam::123456789012:role/copier"
  rule {
    id     = "back"
    prefix = local.first ? "back/" : null
    status = "Enabled"
    destination { bucket = "arn:aws:s3:::${local.site}" }
  }
}

data "aws_s3_bucket_replication_configuration" "site" { bucket = aws_s3_bucket_replication_configuration.site.id }

resource "aws_s3_bucket_object_lock_configuration" "copies" {
  region                = local.region
  bucket                = aws_s3_bucket_versioning.copies.bucket
  expected_bucket_owner = local.owner
  object_lock_enabled   = "Enabled"
  token                 = "token"
  rule {
    default_retention {
      mode  = "GOVERNANCE"
      days  = local.first ? 3 : null
      years = local.first ? null : 1
    }
  }
}

data "aws_s3_bucket_object_lock_configuration" "copies" {
  bucket     = local.copies
  depends_on = [aws_s3_bucket_object_lock_configuration.copies]
}
