# The settings of which a bucket has many, and its tables of metadata.

resource "aws_s3_bucket_analytics_configuration" "site" {
  region = local.region
  bucket = local.site
  name   = "classes"
  filter {
    prefix = "images/"
    tags   = local.first ? local.tags : null
  }
  storage_class_analysis {
    data_export {
      output_schema_version = "V_1"
      destination {
        s3_bucket_destination {
          bucket_arn        = "arn:aws:s3:::${local.copies}"
          bucket_account_id = local.first ? local.owner : null
          format            = "CSV"
          prefix            = local.first ? "classes/" : null
        }
      }
    }
  }
}

resource "aws_s3_bucket_analytics_configuration" "whole" {
  bucket = local.site
  name   = "whole"
}

resource "aws_s3_bucket_intelligent_tiering_configuration" "site" {
  region = local.region
  bucket = local.site
  name   = "archive"
  status = local.first ? "Disabled" : null
  filter {
    prefix = local.first ? "old/" : null
    tags   = local.tags
  }
  tiering {
    access_tier = "ARCHIVE_ACCESS"
    days        = local.first ? 90 : 120
  }
}

resource "aws_s3_bucket_metric" "site" {
  region = local.region
  bucket = local.site
  name   = "images"
  filter {
    access_point = "arn:aws:s3:eu-west-1:123456789012:accesspoint/images"
    prefix       = local.first ? "images/" : null
    tags         = local.first ? local.tags : null
  }
}

resource "aws_s3_bucket_inventory" "site" {
  region                   = local.region
  bucket                   = local.site
  name                     = "daily"
  enabled                  = local.first
  included_object_versions = local.first ? "All" : "Current"
  optional_fields          = local.first ? ["Size", "ETag"] : null
  filter { prefix = local.first ? "images/" : "orders/" }
  schedule { frequency = local.first ? "Daily" : "Weekly" }
  destination {
    bucket {
      bucket_arn = "arn:aws:s3:::${local.copies}"
      account_id = local.first ? local.owner : null
      format     = "Parquet"
      prefix     = local.first ? "inventory" : null
      encryption {
        sse_kms { key_id = local.key }
      }
    }
  }
}

resource "aws_s3_bucket_inventory" "plain" {
  bucket                   = local.site
  name                     = "plain"
  included_object_versions = "All"
  schedule { frequency = "Daily" }
  destination {
    bucket {
      bucket_arn = "arn:aws:s3:::${local.copies}"
      format     = "CSV"
      encryption {
        sse_s3 {}
      }
    }
  }
}

resource "aws_s3_bucket_metadata_configuration" "site" {
  region = local.region
  bucket = local.site
  metadata_configuration {
    inventory_table_configuration {
      configuration_state = "ENABLED"
      encryption_configuration {
        sse_algorithm = "aws:kms"
        kms_key_arn   = local.key
      }
    }
    journal_table_configuration {
      record_expiration {
        expiration = local.first ? "ENABLED" : "DISABLED"
        days       = local.first ? 7 : null
      }
      encryption_configuration {
        sse_algorithm = "aws:kms"
        kms_key_arn   = local.key
      }
    }
  }
}

resource "aws_s3_bucket_metric" "whole" {
  bucket = local.site
  name   = "whole"
}
