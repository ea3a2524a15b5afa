# What the distributions use.

resource "aws_cloudfront_cache_policy" "short" {
  name        = "short-${local.word}"
  comment     = local.note
  min_ttl     = local.first ? 5 : null
  default_ttl = local.first ? 50 : null
  max_ttl     = local.first ? 500 : null
  parameters_in_cache_key_and_forwarded_to_origin {
    enable_accept_encoding_brotli = local.first
    enable_accept_encoding_gzip   = local.first
    cookies_config {
      cookie_behavior = local.first ? "whitelist" : "allExcept"
      cookies {
        items = [local.word]
      }
    }
    headers_config {
      header_behavior = "whitelist"
      headers {
        items = ["Origin", "X-${local.word}"]
      }
    }
    query_strings_config {
      query_string_behavior = local.first ? "allExcept" : "whitelist"
      query_strings {
        items = [local.word]
      }
    }
  }
}

resource "aws_cloudfront_origin_request_policy" "some" {
  name    = "some-${local.word}"
  comment = local.note
  cookies_config {
    cookie_behavior = local.first ? "whitelist" : "none"
    dynamic "cookies" {
      for_each = local.once
      content { items = ["session"] }
    }
  }
  headers_config {
    header_behavior = local.first ? "whitelist" : "allExcept"
    headers {
      items = ["X-${local.word}"]
    }
  }
  query_strings_config {
    query_string_behavior = "whitelist"
    query_strings {
      items = [local.word]
    }
  }
}

resource "aws_cloudfront_response_headers_policy" "safe" {
  name    = "safe-${local.word}"
  comment = local.note
  cors_config {
    access_control_allow_credentials = local.first
    access_control_max_age_sec       = local.first ? 900 : null
    origin_override                  = local.first
    access_control_allow_headers {
      items = ["X-${local.word}"]
    }
    access_control_allow_methods {
      items = local.first ? ["GET"] : ["GET", "HEAD"]
    }
    access_control_allow_origins {
      items = ["${local.word}.example.com"]
    }
    access_control_expose_headers {
      items = ["X-Trace"]
    }
  }
  custom_headers_config {
    items {
      header   = "X-Step"
      value    = local.word
      override = local.first
    }
  }
  remove_headers_config {
    items {
      header = local.first ? "Server" : "Via"
    }
  }
  security_headers_config {
    content_security_policy {
      content_security_policy = "default-src ${local.word}.example.com"
      override                = local.first
    }
    content_type_options {
      override = local.first
    }
    frame_options {
      frame_option = local.first ? "DENY" : "SAMEORIGIN"
      override     = local.first
    }
    referrer_policy {
      referrer_policy = local.first ? "origin" : "same-origin"
      override        = local.first
    }
    strict_transport_security {
      access_control_max_age_sec = local.first ? 3600 : 7200
      include_subdomains         = local.first
      preload                    = local.first
      override                   = local.first
    }
    xss_protection {
      protection = true
      override   = local.first
      mode_block = !local.first
      report_uri = local.first ? "https://example.com/report" : null
    }
  }
  server_timing_headers_config {
    enabled       = local.first
    sampling_rate = local.first ? 12.5 : 0
  }
}

resource "aws_cloudfront_function" "rewrite" {
  name                         = "rewrite"
  runtime                      = local.first ? "cloudfront-js-2.0" : "cloudfront-js-1.0"
  comment                      = local.note
  code                         = "function handler(event) { return '${local.word}'; }"
  publish                      = true
  key_value_store_associations = local.first ? [local.store] : null
}

resource "aws_cloudfront_function" "draft" {
  name    = "draft"
  runtime = "cloudfront-js-2.0"
  code    = "function handler(event) { return event.request; }"
  publish = var.edited
}

resource "aws_cloudfront_connection_function" "gate" {
  name                     = "gate"
  connection_function_code = "function connectionHandler(connection) { return '${local.word}'; }"
  publish                  = true
  tags                     = local.tags
  connection_function_config {
    comment = local.word
    runtime = "cloudfront-js-2.0"
    key_value_store_association {
      key_value_store_arn = local.store
    }
  }
}

resource "aws_cloudfront_origin_access_control" "assets" {
  name                              = "assets-${local.word}"
  description                       = local.note
  origin_access_control_origin_type = "s3"
  signing_behavior                  = local.first ? "always" : "no-override"
  signing_protocol                  = "sigv4"
}

resource "aws_cloudfront_origin_access_identity" "archive" {
  comment = local.note
}

resource "aws_cloudfront_trust_store" "clients" {
  name = "clients"
  tags = local.tags
  ca_certificates_bundle_source {
    ca_certificates_bundle_s3_location {
      bucket  = "trust"
      key     = "${local.word}.pem"
      region  = "eu-west-1"
      version = local.first ? "v1" : null
    }
  }
}

resource "aws_cloudfront_vpc_origin" "private" {
  tags = local.tags
  vpc_origin_endpoint_config {
    name                   = "private"
    arn                    = "arn:aws:elasticloadbalancing:eu-west-1:123456789012:loadbalancer/app/shop/1"
    http_port              = 80
    https_port             = 443
    origin_protocol_policy = "https-only"
    origin_ssl_protocols {
      items    = ["TLSv1.2"]
      quantity = 1
    }
  }
}

resource "aws_cloudfront_vpc_origin" "spare" {
  vpc_origin_endpoint_config {
    name                   = "spare-${local.word}"
    arn                    = "arn:aws:elasticloadbalancing:eu-west-1:123456789012:loadbalancer/app/${local.word}/1"
    http_port              = local.first ? 80 : 8080
    https_port             = local.first ? 443 : 8443
    origin_protocol_policy = local.first ? "https-only" : "match-viewer"
    origin_ssl_protocols {
      items    = local.first ? ["TLSv1.2"] : ["TLSv1.1", "TLSv1.2"]
      quantity = local.first ? 1 : 2
    }
  }
}

data "aws_cloudfront_cache_policy" "managed" {
  name = "Managed-CachingOptimized"
}

data "aws_cloudfront_cache_policy" "short" {
  id = aws_cloudfront_cache_policy.short.id
}

data "aws_cloudfront_origin_request_policy" "managed" {
  name = "Managed-CORS-S3Origin"
}

data "aws_cloudfront_response_headers_policy" "managed" {
  name = "Managed-CORS-and-SecurityHeadersPolicy"
}

data "aws_cloudfront_function" "rewrite" {
  name  = aws_cloudfront_function.rewrite.id
  stage = "LIVE"
}

data "aws_cloudfront_origin_access_control" "assets" {
  id = aws_cloudfront_origin_access_control.assets.id
}

data "aws_cloudfront_origin_access_identity" "archive" {
  id = aws_cloudfront_origin_access_identity.archive.id
}

data "aws_cloudfront_origin_access_identities" "all" {
  depends_on = [aws_cloudfront_origin_access_identity.archive]
}
