# Buckets of tables and of vectors. The edit changes or clears each argument.

provider "aws" {
  region = "eu-west-1"
  default_tags {
    tags = { Env = "dev" }
  }
}

variable "edited" { default = false }

locals {
  first = !var.edited
  word  = var.edited ? "second" : "first"
  tags  = { (local.word) = "yes" }
  key   = "arn:aws:kms:eu-west-1:123456789012:key/${local.word}"
  role  = "arn:aws:iam::123456789012:role/${local.word}"
}

locals {
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Principal = { AWS = local.role }, Action = "*", Resource = "*" }]
  })
}

resource "aws_s3tables_table_bucket" "lake" {
  name          = "lake"
  force_destroy = true
  tags          = local.tags

  encryption_configuration = { sse_algorithm = "aws:kms", kms_key_arn = local.key }
  maintenance_configuration = {
    iceberg_unreferenced_file_removal = {
      status   = local.first ? "enabled" : "disabled"
      settings = { non_current_days = local.first ? 5 : 6, unreferenced_days = 7 }
    }
  }
}

resource "aws_s3tables_table_bucket" "plain" {
  name = "plain"
}

resource "aws_s3tables_table_bucket_policy" "lake" {
  table_bucket_arn = aws_s3tables_table_bucket.lake.arn
  resource_policy  = local.policy
}

resource "aws_s3tables_namespace" "shop" {
  namespace        = "shop"
  table_bucket_arn = aws_s3tables_table_bucket.lake.arn
}

resource "aws_s3tables_table" "orders" {
  name             = "orders"
  namespace        = aws_s3tables_namespace.shop.namespace
  table_bucket_arn = aws_s3tables_table_bucket.lake.arn
  format           = "ICEBERG"
  tags             = local.tags

  encryption_configuration = {
    sse_algorithm = "aws:kms"
    kms_key_arn   = "arn:aws:kms:eu-west-1:123456789012:key/orders"
  }
  maintenance_configuration = {
    iceberg_compaction = {
      status   = "enabled"
      settings = { target_file_size_mb = local.first ? 64 : 128 }
    }
    iceberg_snapshot_management = {
      status   = local.first ? "enabled" : "disabled"
      settings = { max_snapshot_age_hours = 24, min_snapshots_to_keep = 2 }
    }
  }
  metadata {
    iceberg {
      schema {
        field {
          name     = "id"
          type     = "long"
          required = true
        }
      }
    }
  }
}

resource "aws_s3tables_table" "renamed" {
  name             = local.word
  namespace        = aws_s3tables_namespace.shop.namespace
  table_bucket_arn = aws_s3tables_table_bucket.lake.arn
  format           = "ICEBERG"
}

resource "aws_s3tables_table_policy" "orders" {
  name             = aws_s3tables_table.orders.name
  namespace        = aws_s3tables_table.orders.namespace
  table_bucket_arn = aws_s3tables_table.orders.table_bucket_arn
  resource_policy  = local.policy
}

resource "aws_s3vectors_vector_bucket" "search" {
  vector_bucket_name       = "search"
  force_destroy            = local.first
  tags                     = local.tags
  encryption_configuration = [{ sse_type = "aws:kms", kms_key_arn = "arn:aws:kms:eu-west-1:123456789012:key/search" }]
}

resource "aws_s3vectors_vector_bucket_policy" "search" {
  vector_bucket_arn = aws_s3vectors_vector_bucket.search.vector_bucket_arn
  policy            = local.policy
}

resource "aws_s3vectors_index" "products" {
  index_name               = "products"
  vector_bucket_name       = aws_s3vectors_vector_bucket.search.vector_bucket_name
  data_type                = "float32"
  dimension                = 256
  distance_metric          = "cosine"
  tags                     = local.tags
  encryption_configuration = [{ sse_type = "aws:kms", kms_key_arn = "arn:aws:kms:eu-west-1:123456789012:key/products" }]

  metadata_configuration {
    non_filterable_metadata_keys = ["text"]
  }
}
