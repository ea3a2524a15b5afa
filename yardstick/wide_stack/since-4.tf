# The types that version 4 added.

resource "aws_s3_bucket_lifecycle_configuration" "logs" {
  bucket = aws_s3_bucket.logs.id
  rule {
    id     = "tagged"
    status = "Enabled"
    filter {
      tag {
        key   = "k"
        value = "v"
      }
    }
    transition {
      date          = "2030-01-01T00:00:00Z"
      storage_class = "GLACIER"
    }
  }
  rule {
    id     = "all"
    status = "Enabled"
    filter {}
    expiration { days = 9 }
  }
  rule {
    id     = "big"
    status = "Enabled"
    filter {
      and {
        prefix                = "a/"
        object_size_less_than = 99
      }
    }
    noncurrent_version_expiration { noncurrent_days = 3 }
  }
}

resource "aws_vpc_security_group_ingress_rule" "web" {
  security_group_id = aws_vpc.main.default_security_group_id
  ip_protocol       = "tcp"
  from_port         = 80
  to_port           = 80
  cidr_ipv4         = "10.0.0.0/8"
}
