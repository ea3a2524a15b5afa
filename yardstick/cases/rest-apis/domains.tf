# A domain of each kind of endpoint.

resource "aws_api_gateway_domain_name" "regional" {
  region                                 = local.region
  domain_name                            = "api.example.com"
  regional_certificate_arn               = local.certificate
  ownership_verification_certificate_arn = "${local.certificate}-owner"
  security_policy                        = local.first ? "SecurityPolicy_TLS13_1_2_2021_06" : "SecurityPolicy_TLS13_1_3_2025_09"
  endpoint_access_mode                   = local.first ? "BASIC" : "STRICT"
  routing_mode                           = local.first ? "BASE_PATH_MAPPING_ONLY" : "ROUTING_RULE_THEN_BASE_PATH_MAPPING"
  tags                                   = local.tags
  endpoint_configuration {
    types           = ["REGIONAL"]
    ip_address_type = local.first ? "ipv4" : "dualstack"
  }
  mutual_tls_authentication {
    truststore_uri     = "s3://trust/store.pem"
    truststore_version = local.word
  }
}

resource "aws_api_gateway_domain_name" "uploaded" {
  domain_name             = "old.example.com"
  certificate_name        = local.word
  certificate_body        = "a certificate"
  certificate_chain       = "a chain"
  certificate_private_key = "not a key"
}

resource "aws_api_gateway_domain_name" "private" {
  domain_name     = "private.example.com"
  certificate_arn = local.certificate
  policy          = local.access
  endpoint_configuration {
    types           = ["PRIVATE"]
    ip_address_type = "dualstack"
  }
}

resource "aws_api_gateway_domain_name_access_association" "private" {
  region                         = local.region
  domain_name_arn                = aws_api_gateway_domain_name.private.arn
  access_association_source      = "vpce-0123456789abcdef0"
  access_association_source_type = "VPCE"
  tags                           = local.tags
}

resource "aws_api_gateway_base_path_mapping" "regional" {
  region      = local.region
  domain_name = aws_api_gateway_domain_name.regional.domain_name
  api_id      = local.api
  stage_name  = local.first ? aws_api_gateway_stage.live.stage_name : aws_api_gateway_stage.test.stage_name
  base_path   = local.first ? null : "v2"
}

resource "aws_api_gateway_base_path_mapping" "private" {
  domain_name    = aws_api_gateway_domain_name.private.domain_name
  domain_name_id = aws_api_gateway_domain_name.private.domain_name_id
  api_id         = local.first ? local.api : aws_api_gateway_rest_api.imported.id
  base_path      = "v1"
}
