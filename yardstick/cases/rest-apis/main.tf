# REST APIs, with all their parts. The first edit changes or clears each argument, and the second puts it back.

provider "aws" {
  region = "eu-west-1"
  default_tags {
    tags = { Env = "dev" }
  }
}

variable "edited" { default = false }

locals {
  first       = !var.edited
  once        = var.edited ? [] : [1]
  word        = var.edited ? "second" : "first"
  note        = var.edited ? null : "For the shop"
  region      = "eu-west-1"
  tags        = { (local.word) = "yes" }
  api         = aws_api_gateway_rest_api.shop.id
  role        = "arn:aws:iam::123456789012:role/${local.word}"
  certificate = "arn:aws:acm:eu-west-1:123456789012:certificate/${local.word}"
  document    = jsonencode({ openapi = "3.0.1", info = { title = "Pets", version = local.word }, paths = {} })
  access = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Principal = { AWS = local.role }, Action = "execute-api:Invoke", Resource = "*" }]
  })
}

resource "aws_api_gateway_account" "this" {
  region              = local.region
  cloudwatch_role_arn = local.role
}

resource "aws_api_gateway_rest_api" "shop" {
  region                       = local.region
  name                         = "shop-${local.word}"
  description                  = "The ${local.word} shop"
  api_key_source               = local.first ? "AUTHORIZER" : "HEADER"
  binary_media_types           = ["image/png", "application/${local.word}"]
  disable_execute_api_endpoint = local.first
  minimum_compression_size     = local.first ? "1024" : "2048"
  tags                         = local.tags
  endpoint_configuration {
    types           = [local.first ? "EDGE" : "REGIONAL"]
    ip_address_type = local.first ? "ipv4" : "dualstack"
  }
}

resource "aws_api_gateway_rest_api" "imported" {
  name               = "imported"
  description        = "From a document"
  binary_media_types = ["image/gif"]
  body               = local.document
  fail_on_warnings   = true
  parameters         = { basepath = "ignore" }
  put_rest_api_mode  = local.first ? "overwrite" : "merge"
  policy             = local.access
  endpoint_configuration {
    types            = ["PRIVATE"]
    ip_address_type  = "dualstack"
    vpc_endpoint_ids = ["vpce-${local.word}"]
  }
}

resource "aws_api_gateway_rest_api" "put" {
  name = "Pets"
}

resource "aws_api_gateway_rest_api_put" "put" {
  region           = local.region
  rest_api_id      = aws_api_gateway_rest_api.put.id
  body             = local.document
  fail_on_warnings = true
  parameters       = { basepath = "ignore" }
  triggers         = { step = local.word }
}

resource "aws_api_gateway_rest_api_policy" "shop" {
  region      = local.region
  rest_api_id = local.api
  policy      = local.access
}

resource "aws_api_gateway_resource" "orders" {
  region      = local.region
  rest_api_id = local.api
  parent_id   = aws_api_gateway_rest_api.shop.root_resource_id
  path_part   = local.word
}

resource "aws_api_gateway_model" "order" {
  region       = local.region
  rest_api_id  = local.api
  name         = "Order"
  content_type = "application/json"
  description  = local.note
  schema       = jsonencode({ type = "object", title = local.word })
}

resource "aws_api_gateway_request_validator" "strict" {
  region                      = local.region
  rest_api_id                 = local.api
  name                        = "strict-${local.word}"
  validate_request_body       = local.first
  validate_request_parameters = local.first
}

resource "aws_api_gateway_authorizer" "function" {
  region                           = local.region
  rest_api_id                      = local.api
  name                             = "function-${local.word}"
  authorizer_uri                   = "arn:aws:apigateway:eu-west-1:lambda:path/2015-03-31/functions/${local.word}/invocations"
  authorizer_credentials           = local.first ? local.role : null
  authorizer_result_ttl_in_seconds = local.first ? 60 : 0
  identity_source                  = local.first ? "method.request.header.Token" : null
  identity_validation_expression   = local.first ? "^Bearer" : null
}

resource "aws_api_gateway_authorizer" "pool" {
  rest_api_id   = local.api
  name          = "pool"
  type          = "COGNITO_USER_POOLS"
  provider_arns = ["arn:aws:cognito-idp:eu-west-1:123456789012:userpool/${local.word}"]
}

resource "aws_api_gateway_method" "list" {
  region               = local.region
  rest_api_id          = local.api
  resource_id          = aws_api_gateway_resource.orders.id
  http_method          = "GET"
  authorization        = local.first ? "COGNITO_USER_POOLS" : "NONE"
  authorizer_id        = local.first ? aws_api_gateway_authorizer.pool.id : null
  authorization_scopes = local.first ? ["orders/read"] : null
  api_key_required     = local.first
  operation_name       = local.first ? "ListOrders" : null
  request_validator_id = local.first ? aws_api_gateway_request_validator.strict.id : null
  request_models       = { "application/${local.word}" = aws_api_gateway_model.order.name }
  request_parameters   = { "method.request.querystring.page" = local.first, "method.request.header.${local.word}" = true }
}

resource "aws_api_gateway_vpc_link" "private" {
  region      = local.region
  name        = "private-${local.word}"
  description = local.note
  target_arns = ["arn:aws:elasticloadbalancing:eu-west-1:123456789012:loadbalancer/net/shop/1"]
  tags        = local.tags
}

resource "aws_api_gateway_integration" "list" {
  region                  = local.region
  rest_api_id             = local.api
  resource_id             = aws_api_gateway_resource.orders.id
  http_method             = aws_api_gateway_method.list.http_method
  type                    = "HTTP"
  integration_http_method = "POST"
  uri                     = "https://${local.word}.example.com"
  credentials             = "arn:aws:iam::123456789012:role/backend"
  connection_type         = local.first ? "VPC_LINK" : null
  connection_id           = local.first ? aws_api_gateway_vpc_link.private.id : null
  integration_target      = "arn:aws:elasticloadbalancing:eu-west-1:123456789012:loadbalancer/app/${local.word}/1"
  cache_key_parameters    = ["method.request.header.${local.word}"]
  cache_namespace         = local.word
  content_handling        = local.first ? "CONVERT_TO_TEXT" : null
  passthrough_behavior    = "NEVER"
  request_parameters      = { "integration.request.header.${local.word}" = "'yes'" }
  request_templates       = { "application/json" = local.word, "text/${local.word}" = "{}" }
  response_transfer_mode  = "BUFFERED"
  timeout_milliseconds    = local.first ? 9000 : null
  tls_config {
    insecure_skip_verification = local.first
  }
}

resource "aws_api_gateway_method_response" "ok" {
  region              = local.region
  rest_api_id         = local.api
  resource_id         = aws_api_gateway_resource.orders.id
  http_method         = aws_api_gateway_method.list.http_method
  status_code         = "200"
  response_models     = { "application/${local.word}" = aws_api_gateway_model.order.name }
  response_parameters = { "method.response.header.Age" = local.first, "method.response.header.${local.word}" = true }
}

resource "aws_api_gateway_integration_response" "ok" {
  region              = local.region
  rest_api_id         = local.api
  resource_id         = aws_api_gateway_resource.orders.id
  http_method         = aws_api_gateway_integration.list.http_method
  status_code         = aws_api_gateway_method_response.ok.status_code
  content_handling    = local.first ? "CONVERT_TO_BINARY" : null
  selection_pattern   = local.first ? "2.." : null
  response_parameters = { "method.response.header.${local.word}" = "'yes'" }
  response_templates  = { "application/json" = local.word }
}

resource "aws_api_gateway_gateway_response" "denied" {
  region              = local.region
  rest_api_id         = local.api
  response_type       = "UNAUTHORIZED"
  status_code         = local.first ? "401" : "403"
  response_parameters = local.first ? { "gatewayresponse.header.Realm" = "'shop'" } : null
  response_templates  = { "application/json" = local.word }
}

resource "aws_api_gateway_documentation_part" "orders" {
  region      = local.region
  rest_api_id = local.api
  properties  = jsonencode({ description = local.word })
  location {
    type        = "RESPONSE_HEADER"
    method      = "GET"
    name        = "Age"
    path        = "/orders"
    status_code = "200"
  }
}

resource "aws_api_gateway_documentation_version" "one" {
  region      = local.region
  rest_api_id = local.api
  version     = "one"
  description = local.note
}

resource "aws_api_gateway_deployment" "stable" {
  region      = local.region
  rest_api_id = local.api
  description = local.note
  triggers    = { method = aws_api_gateway_integration.list.id }
  variables   = { colour = "blue" }
}

resource "aws_api_gateway_deployment" "next" {
  rest_api_id = local.api
}

resource "aws_api_gateway_client_certificate" "backend" {
  region      = local.region
  description = local.note
  tags        = local.tags
}

resource "aws_api_gateway_stage" "live" {
  region                = local.region
  rest_api_id           = local.api
  stage_name            = "live"
  deployment_id         = local.first ? aws_api_gateway_deployment.stable.id : aws_api_gateway_deployment.next.id
  description           = local.note
  cache_cluster_enabled = true
  cache_cluster_size    = local.first ? "0.5" : "1.6"
  client_certificate_id = local.first ? aws_api_gateway_client_certificate.backend.id : null
  documentation_version = local.first ? aws_api_gateway_documentation_version.one.version : null
  variables             = { (local.word) = "yes", step = local.word }
  xray_tracing_enabled  = local.first
  tags                  = local.tags
  access_log_settings {
    destination_arn = "arn:aws:logs:eu-west-1:123456789012:log-group:${local.word}"
    format          = "$context.requestId ${local.word}"
  }
  canary_settings {
    deployment_id            = aws_api_gateway_deployment.next.id
    percent_traffic          = local.first ? 12.5 : 40
    stage_variable_overrides = { (local.word) = "no" }
    use_stage_cache          = local.first
  }
}

resource "aws_api_gateway_stage" "test" {
  rest_api_id   = local.api
  stage_name    = "test"
  deployment_id = aws_api_gateway_deployment.next.id
  dynamic "access_log_settings" {
    for_each = local.once
    content {
      destination_arn = "arn:aws:logs:eu-west-1:123456789012:log-group:test"
      format          = "$context.requestId"
    }
  }
  dynamic "canary_settings" {
    for_each = local.once
    content { deployment_id = aws_api_gateway_deployment.stable.id }
  }
}

resource "aws_api_gateway_method_settings" "all" {
  region      = local.region
  rest_api_id = local.api
  stage_name  = aws_api_gateway_stage.live.stage_name
  method_path = "*/*"
  settings {
    cache_data_encrypted                       = local.first
    cache_ttl_in_seconds                       = local.first ? 120 : 0
    caching_enabled                            = local.first
    data_trace_enabled                         = local.first
    logging_level                              = local.first ? "INFO" : "ERROR"
    metrics_enabled                            = local.first
    require_authorization_for_cache_control    = local.first
    throttling_burst_limit                     = local.first ? 55 : null
    throttling_rate_limit                      = local.first ? 27.5 : null
    unauthorized_cache_control_header_strategy = local.first ? "FAIL_WITH_403" : "SUCCEED_WITHOUT_RESPONSE_HEADER"
  }
}

resource "aws_api_gateway_api_key" "partner" {
  region      = local.region
  name        = "partner-${local.word}"
  description = local.note
  customer_id = local.word
  enabled     = local.first
  value       = "only-for-the-emulator"
  tags        = local.tags
}

resource "aws_api_gateway_usage_plan" "partners" {
  region       = local.region
  name         = "partners-${local.word}"
  description  = local.note
  product_code = local.first ? "shop" : null
  tags         = local.tags
  api_stages {
    api_id = local.api
    stage  = aws_api_gateway_stage.live.stage_name
    throttle {
      path        = "/${local.word}/GET"
      burst_limit = local.first ? 6 : 8
      rate_limit  = local.first ? 3 : 4
    }
  }
  quota_settings {
    limit  = local.first ? 1000 : 2000
    offset = local.first ? 2 : null
    period = local.first ? "WEEK" : "MONTH"
  }
  throttle_settings {
    burst_limit = local.first ? 21 : 22
    rate_limit  = local.first ? 10.5 : 11
  }
}

resource "aws_api_gateway_usage_plan" "trial" {
  name = "trial"
  api_stages {
    api_id = local.api
    stage  = local.first ? aws_api_gateway_stage.test.stage_name : aws_api_gateway_stage.live.stage_name
  }
}

resource "aws_api_gateway_usage_plan_key" "partner" {
  region        = local.region
  usage_plan_id = aws_api_gateway_usage_plan.partners.id
  key_id        = aws_api_gateway_api_key.partner.id
  key_type      = "API_KEY"
}
