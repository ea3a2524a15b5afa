# CloudFront's distributions. The edit changes or clears each argument.

provider "aws" {
  region = "eu-west-1"
  default_tags {
    tags = { Env = "dev" }
  }
}

variable "edited" { default = false }

locals {
  first    = !var.edited
  once     = var.edited ? [] : [1]
  word     = var.edited ? "second" : "first"
  note     = var.edited ? null : "For the shop"
  tags     = { (local.word) = "yes" }
  at_edge  = "arn:aws:lambda:us-east-1:123456789012:function:edge:${var.edited ? 2 : 1}"
  realtime = var.edited ? null : "arn:aws:cloudfront::123456789012:realtime-log-config/shop"
  store    = "arn:aws:cloudfront::123456789012:key-value-store/${local.word}"
}

resource "aws_cloudfront_distribution" "shop" {
  enabled             = true
  aliases             = local.first ? ["shop.example.com", "www.example.com"] : null
  anycast_ip_list_id  = local.first ? "aip_first" : null
  comment             = "The ${local.word} shop"
  default_root_object = local.first ? "index.html" : null
  http_version        = local.first ? "http2and3" : null
  is_ipv6_enabled     = local.first
  price_class         = local.first ? "PriceClass_100" : null
  retain_on_delete    = false
  staging             = false
  wait_for_deployment = false
  web_acl_id          = local.first ? "arn:aws:wafv2:us-east-1:123456789012:global/webacl/shop/1" : null
  tags                = local.tags

  cache_tag_config {
    header_name = "x-${local.word}"
  }
  connection_function_association {
    id = aws_cloudfront_connection_function.gate.id
  }
  custom_error_response {
    error_code            = 404
    error_caching_min_ttl = local.first ? 30 : null
    response_code         = local.first ? 200 : null
    response_page_path    = local.first ? "/index.html" : null
  }
  logging_config {
    bucket          = "${local.word}.s3.amazonaws.com"
    include_cookies = local.first
    prefix          = local.first ? "cdn/" : null
  }
  restrictions {
    geo_restriction {
      restriction_type = local.first ? "whitelist" : "blacklist"
      locations        = local.first ? ["DE", "FR"] : ["US"]
    }
  }
  viewer_certificate {
    acm_certificate_arn      = local.first ? "arn:aws:acm:us-east-1:123456789012:certificate/shop" : null
    iam_certificate_id       = local.first ? null : "ASCAEXAMPLE"
    minimum_protocol_version = local.first ? "TLSv1.2_2021" : "TLSv1.2_2019"
    ssl_support_method       = "sni-only"
  }
  viewer_mtls_config {
    mode = local.first ? "required" : "optional"
    trust_store_config {
      trust_store_id                 = aws_cloudfront_trust_store.clients.id
      advertise_trust_store_ca_names = local.first
      ignore_certificate_expiry      = local.first
    }
  }

  origin {
    origin_id                   = "web"
    domain_name                 = "${local.word}.example.com"
    origin_path                 = local.first ? "/v1" : null
    connection_attempts         = local.first ? 2 : null
    connection_timeout          = local.first ? 5 : null
    response_completion_timeout = local.first ? 60 : 90
    custom_header {
      name  = "X-Origin"
      value = local.word
    }
    custom_origin_config {
      http_port                = local.first ? 8080 : 80
      https_port               = local.first ? 8443 : 443
      ip_address_type          = local.first ? "dualstack" : null
      origin_keepalive_timeout = local.first ? 20 : null
      origin_read_timeout      = local.first ? 40 : null
      origin_protocol_policy   = local.first ? "https-only" : "match-viewer"
      origin_ssl_protocols     = local.first ? ["TLSv1.2"] : ["TLSv1.1", "TLSv1.2"]
    }
    origin_shield {
      enabled              = true
      origin_shield_region = local.first ? "eu-west-1" : "eu-west-2"
    }
  }
  origin {
    origin_id                = "assets"
    domain_name              = "assets.s3.eu-west-1.amazonaws.com"
    origin_access_control_id = aws_cloudfront_origin_access_control.assets.id
  }
  origin {
    origin_id   = "archive"
    domain_name = "archive.s3.eu-west-1.amazonaws.com"
    s3_origin_config {
      origin_access_identity = aws_cloudfront_origin_access_identity.archive.cloudfront_access_identity_path
    }
  }
  origin {
    origin_id   = "private"
    domain_name = "internal.example.com"
    vpc_origin_config {
      vpc_origin_id            = aws_cloudfront_vpc_origin.private.id
      owner_account_id         = "123456789012"
      origin_keepalive_timeout = local.first ? 15 : null
      origin_read_timeout      = local.first ? 45 : null
    }
  }
  origin_group {
    origin_id = "files"
    failover_criteria {
      status_codes = local.first ? [403, 404] : [500]
    }
    member {
      origin_id = local.first ? "assets" : "archive"
    }
    member {
      origin_id = local.first ? "archive" : "assets"
    }
  }

  default_cache_behavior {
    target_origin_id           = local.first ? "web" : "private"
    viewer_protocol_policy     = local.first ? "redirect-to-https" : "https-only"
    allowed_methods            = local.first ? ["GET", "HEAD", "OPTIONS"] : ["GET", "HEAD"]
    cached_methods             = ["GET", "HEAD"]
    compress                   = local.first
    smooth_streaming           = local.first
    min_ttl                    = local.first ? 11 : null
    default_ttl                = local.first ? 600 : 700
    max_ttl                    = local.first ? 6000 : 7000
    field_level_encryption_id  = local.first ? "C3KM2WVD605UAY" : null
    realtime_log_config_arn    = local.realtime
    response_headers_policy_id = local.first ? aws_cloudfront_response_headers_policy.safe.id : null
    trusted_key_groups         = [local.word]
    forwarded_values {
      query_string            = local.first
      query_string_cache_keys = [local.word]
      headers                 = ["Origin", "X-${local.word}"]
      cookies {
        forward           = "whitelist"
        whitelisted_names = [local.word]
      }
    }
    function_association {
      event_type   = local.first ? "viewer-request" : "viewer-response"
      function_arn = aws_cloudfront_function.rewrite.arn
    }
    lambda_function_association {
      event_type   = "origin-request"
      lambda_arn   = local.at_edge
      include_body = local.first
    }
    grpc_config {
      enabled = local.first
    }
  }
  ordered_cache_behavior {
    path_pattern               = "/${local.word}/*"
    target_origin_id           = "files"
    viewer_protocol_policy     = "allow-all"
    allowed_methods            = ["GET", "HEAD"]
    cached_methods             = ["GET", "HEAD"]
    compress                   = local.first
    cache_policy_id            = local.first ? aws_cloudfront_cache_policy.short.id : data.aws_cloudfront_cache_policy.managed.id
    origin_request_policy_id   = local.first ? aws_cloudfront_origin_request_policy.some.id : null
    response_headers_policy_id = data.aws_cloudfront_response_headers_policy.managed.id
    realtime_log_config_arn    = local.realtime
    trusted_key_groups         = local.first ? ["members"] : null
    function_association {
      event_type   = "viewer-request"
      function_arn = aws_cloudfront_function.rewrite.arn
    }
    grpc_config {
      enabled = false
    }
  }
  ordered_cache_behavior {
    path_pattern              = "/old/*"
    target_origin_id          = "web"
    viewer_protocol_policy    = "https-only"
    allowed_methods           = ["GET", "HEAD"]
    cached_methods            = ["GET", "HEAD"]
    smooth_streaming          = local.first
    field_level_encryption_id = local.first ? "C3KM2WVD605UAY" : null
    min_ttl                   = 1
    default_ttl               = local.first ? 20 : 25
    max_ttl                   = 300
    trusted_signers           = local.first ? ["self"] : null
    forwarded_values {
      query_string            = true
      query_string_cache_keys = ["page"]
      headers                 = ["Host"]
      cookies {
        forward           = local.first ? "whitelist" : "none"
        whitelisted_names = local.first ? ["session"] : null
      }
    }
    lambda_function_association {
      event_type   = "viewer-request"
      lambda_arn   = local.at_edge
      include_body = local.first
    }
  }
}

resource "aws_cloudfront_distribution" "plain" {
  enabled = false
  origin {
    origin_id   = "assets"
    domain_name = "assets.s3.eu-west-1.amazonaws.com"
  }
  default_cache_behavior {
    target_origin_id         = "assets"
    viewer_protocol_policy   = "allow-all"
    allowed_methods          = ["GET", "HEAD"]
    cached_methods           = ["GET", "HEAD"]
    cache_policy_id          = data.aws_cloudfront_cache_policy.managed.id
    origin_request_policy_id = data.aws_cloudfront_origin_request_policy.managed.id
    trusted_signers          = ["self"]
  }
  dynamic "logging_config" {
    for_each = local.once
    content { include_cookies = true }
  }
  restrictions {
    geo_restriction {
      restriction_type = "none"
    }
  }
  viewer_certificate {
    cloudfront_default_certificate = true
  }
}

resource "aws_cloudfront_monitoring_subscription" "shop" {
  distribution_id = aws_cloudfront_distribution.shop.id
  monitoring_subscription {
    realtime_metrics_subscription_config {
      realtime_metrics_subscription_status = local.first ? "Enabled" : "Disabled"
    }
  }
}

data "aws_cloudfront_distribution" "shop" {
  id = aws_cloudfront_distribution.shop.id
}
