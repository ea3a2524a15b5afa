# Objects of each kind of source, and a directory bucket.

provider "aws" {
  default_tags {
    tags = { Managed = "yes" }
  }
}

resource "aws_s3_object" "page" {
  region              = local.region
  bucket              = aws_s3_bucket_versioning.site.bucket
  key                 = "docs/a page+1.html"
  source              = "page.html"
  etag                = filemd5("page.html")
  acl                 = local.first ? "private" : "public-read"
  cache_control       = "max-age=60"
  content_disposition = "inline"
  content_encoding    = "identity"
  content_language    = "en"
  content_type        = "text/html"
  metadata            = { author = "web" }
  website_redirect    = "/index.html"
  tags                = local.tags
}

# Its key starts with the other's, and must outlive it.
resource "aws_s3_object" "text" {
  bucket                 = aws_s3_bucket_versioning.site.bucket
  key                    = "docs/a page+1.html.txt"
  content                = local.first ? "Grüße" : "Tschüss"
  checksum_algorithm     = "SHA256"
  storage_class          = local.first ? "STANDARD_IA" : "STANDARD"
  server_side_encryption = "aws:kms"
  kms_key_id             = local.key
  bucket_key_enabled     = true
  cache_control          = local.first ? "no-cache" : null
  metadata               = local.first ? { draft = "yes" } : null
  override_provider {
    default_tags { tags = {} }
  }
}

resource "aws_s3_object" "large" {
  bucket      = aws_s3_bucket.this["plain"].id
  key         = local.first ? "large.bin" : "/big//large.bin"
  source      = "large.bin"
  source_hash = filemd5("large.bin")
}

resource "aws_s3_bucket" "vault" {
  bucket              = "settings-vault"
  object_lock_enabled = true
  force_destroy       = true
}

resource "aws_s3_object" "locked" {
  bucket                        = aws_s3_bucket.vault.id
  key                           = "locked.bin"
  content_base64                = "AAEC/w=="
  force_destroy                 = true
  object_lock_legal_hold_status = local.first ? "ON" : "OFF"
  object_lock_mode              = "GOVERNANCE"
  object_lock_retain_until_date = local.first ? "2098-01-01T00:00:00Z" : "2099-01-01T00:00:00Z"
}

data "aws_s3_object" "page" {
  bucket     = local.site
  key        = "docs/a page+1.html"
  range      = "bytes=3-7"
  depends_on = [aws_s3_object.page]
}

data "aws_s3_object" "locked" {
  bucket        = aws_s3_object.locked.bucket
  key           = aws_s3_object.locked.key
  version_id    = aws_s3_object.locked.version_id
  download_body = true
}

data "aws_s3_objects" "docs" {
  bucket      = local.site
  prefix      = "docs/"
  delimiter   = "."
  fetch_owner = true
  depends_on  = [aws_s3_object.page, aws_s3_object.text]
}

data "aws_s3_objects" "first" {
  bucket     = local.site
  max_keys   = 1
  depends_on = [aws_s3_object.page, aws_s3_object.text]
}

resource "aws_s3_directory_bucket" "fast" {
  region          = local.region
  bucket          = "fast--euw1-az1--x-s3"
  data_redundancy = "SingleAvailabilityZone"
  type            = "Directory"
  force_destroy   = !local.first
  tags            = local.tags
  location {
    name = "euw1-az1"
    type = "AvailabilityZone"
  }
}

data "aws_s3_directory_buckets" "all" { depends_on = [aws_s3_directory_bucket.fast] }
