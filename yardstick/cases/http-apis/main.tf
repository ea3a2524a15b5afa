# An HTTP API and a WebSocket API, with all their parts. The edit changes or clears each argument.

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
  role        = "arn:aws:iam::123456789012:role/${local.word}"
  function    = "arn:aws:lambda:eu-west-1:123456789012:function:${local.word}"
  certificate = "arn:aws:acm:eu-west-1:123456789012:certificate/${local.word}"
}

resource "aws_apigatewayv2_api" "http" {
  region                       = local.region
  name                         = "shop-${local.word}"
  protocol_type                = "HTTP"
  description                  = local.note
  version                      = local.word
  disable_execute_api_endpoint = local.first
  ip_address_type              = local.first ? "ipv4" : "dualstack"
  tags                         = local.tags
  cors_configuration {
    allow_credentials = local.first
    allow_headers     = ["Authorization", "x-${local.word}"]
    allow_methods     = ["GET", "POST"]
    allow_origins     = ["https://${local.word}.example.com"]
    expose_headers    = local.first ? ["x-trace"] : null
    max_age           = local.first ? 600 : null
  }
}

resource "aws_apigatewayv2_api" "socket" {
  name                         = "chat"
  protocol_type                = "WEBSOCKET"
  route_selection_expression   = "$request.body.${local.word}"
  api_key_selection_expression = local.first ? "$context.authorizer.usageIdentifierKey" : null
}

resource "aws_apigatewayv2_api" "quick" {
  name            = "quick"
  protocol_type   = "HTTP"
  route_key       = "GET /pets"
  target          = "arn:aws:lambda:eu-west-1:123456789012:function:pets"
  credentials_arn = "arn:aws:iam::123456789012:role/pets"
  dynamic "cors_configuration" {
    for_each = local.once
    content { allow_origins = ["*"] }
  }
}

resource "aws_apigatewayv2_api" "imported" {
  name             = "imported"
  protocol_type    = "HTTP"
  fail_on_warnings = true
  body             = jsonencode({ openapi = "3.0.1", info = { title = "Pets", version = local.word }, paths = {} })
}

resource "aws_apigatewayv2_vpc_link" "private" {
  region             = local.region
  name               = "private-${local.word}"
  security_group_ids = ["sg-0123456789abcdef0"]
  subnet_ids         = ["subnet-0123456789abcdef0", "subnet-0123456789abcdef1"]
  tags               = local.tags
}

resource "aws_apigatewayv2_authorizer" "function" {
  region                            = local.region
  api_id                            = aws_apigatewayv2_api.http.id
  name                              = "function-${local.word}"
  authorizer_type                   = "REQUEST"
  authorizer_uri                    = "arn:aws:apigateway:eu-west-1:lambda:path/2015-03-31/functions/${local.function}/invocations"
  authorizer_credentials_arn        = local.first ? local.role : null
  authorizer_payload_format_version = local.first ? "2.0" : "1.0"
  authorizer_result_ttl_in_seconds  = local.first ? null : 0
  enable_simple_responses           = local.first
  identity_sources                  = local.first ? ["$request.header.Auth"] : null
}

resource "aws_apigatewayv2_authorizer" "token" {
  api_id           = aws_apigatewayv2_api.http.id
  name             = "token"
  authorizer_type  = "JWT"
  identity_sources = ["$request.header.Authorization"]
  jwt_configuration {
    audience = [local.word]
    issuer   = "https://${local.word}.example.com"
  }
}

resource "aws_apigatewayv2_integration" "private" {
  region               = local.region
  api_id               = aws_apigatewayv2_api.http.id
  integration_type     = "HTTP_PROXY"
  integration_method   = local.first ? "GET" : "ANY"
  integration_uri      = "https://${local.word}.example.com"
  connection_type      = local.first ? "VPC_LINK" : null
  connection_id        = local.first ? aws_apigatewayv2_vpc_link.private.id : null
  description          = local.note
  timeout_milliseconds = local.first ? 12000 : 15000
  request_parameters   = { "append:header.${local.word}" = "$context.requestId" }
  response_parameters {
    status_code = "403"
    mappings    = { "append:header.${local.word}" = "denied" }
  }
  response_parameters {
    status_code = local.first ? "500" : "502"
    mappings    = { "overwrite:statuscode" = "503" }
  }
  tls_config {
    server_name_to_verify = "${local.word}.example.com"
  }
}

resource "aws_apigatewayv2_integration" "queue" {
  api_id              = aws_apigatewayv2_api.http.id
  integration_type    = "AWS_PROXY"
  integration_subtype = "SQS-SendMessage"
  credentials_arn     = local.role
  request_parameters  = { QueueUrl = "$request.header.queue", MessageBody = "$request.body" }
}

resource "aws_apigatewayv2_integration" "function" {
  api_id                 = aws_apigatewayv2_api.http.id
  integration_type       = "AWS_PROXY"
  integration_uri        = local.function
  payload_format_version = local.first ? "2.0" : null
}

resource "aws_apigatewayv2_integration" "mock" {
  api_id                        = aws_apigatewayv2_api.socket.id
  integration_type              = "MOCK"
  content_handling_strategy     = local.first ? "CONVERT_TO_TEXT" : "CONVERT_TO_BINARY"
  passthrough_behavior          = local.first ? "NEVER" : null
  request_templates             = { (local.word) = "{}" }
  template_selection_expression = local.first ? "$request.body.kind" : null
}

resource "aws_apigatewayv2_integration_response" "mock" {
  region                        = local.region
  api_id                        = aws_apigatewayv2_api.socket.id
  integration_id                = aws_apigatewayv2_integration.mock.id
  integration_response_key      = local.first ? "/200/" : "$default"
  content_handling_strategy     = local.first ? "CONVERT_TO_TEXT" : "CONVERT_TO_BINARY"
  response_templates            = { (local.word) = "{}" }
  template_selection_expression = local.first ? "$request.body.kind" : null
}

resource "aws_apigatewayv2_model" "message" {
  region       = local.region
  api_id       = aws_apigatewayv2_api.socket.id
  name         = local.word
  content_type = local.first ? "application/json" : "text/x-json"
  description  = local.note
  schema       = "{\"type\": \"object\", \"title\": \"${local.word}\"}"
}

resource "aws_apigatewayv2_route" "orders" {
  region               = local.region
  api_id               = aws_apigatewayv2_api.http.id
  route_key            = "GET /${local.word}"
  authorization_type   = local.first ? "JWT" : null
  authorizer_id        = local.first ? aws_apigatewayv2_authorizer.token.id : null
  authorization_scopes = local.first ? ["orders.read"] : null
  operation_name       = local.first ? "ListOrders" : null
  target               = "integrations/${local.first ? aws_apigatewayv2_integration.private.id : aws_apigatewayv2_integration.function.id}"
}

resource "aws_apigatewayv2_route" "connect" {
  api_id                              = aws_apigatewayv2_api.socket.id
  route_key                           = "$connect"
  api_key_required                    = local.first
  model_selection_expression          = local.first ? "$request.body.kind" : null
  request_models                      = { (local.word) = aws_apigatewayv2_model.message.name }
  route_response_selection_expression = local.first ? "$default" : null
  request_parameter {
    request_parameter_key = "route.request.header.${local.word}"
    required              = local.first
  }
}

resource "aws_apigatewayv2_route_response" "connect" {
  region                     = local.region
  api_id                     = aws_apigatewayv2_api.socket.id
  route_id                   = aws_apigatewayv2_route.connect.id
  route_response_key         = "$default"
  model_selection_expression = local.first ? "$request.body.kind" : null
  response_models            = { (local.word) = aws_apigatewayv2_model.message.name }
}

resource "aws_apigatewayv2_deployment" "socket" {
  region      = local.region
  api_id      = aws_apigatewayv2_api.socket.id
  description = local.note
  triggers    = { route = aws_apigatewayv2_route.connect.route_key }
}

resource "aws_apigatewayv2_stage" "socket" {
  region                = local.region
  api_id                = aws_apigatewayv2_api.socket.id
  name                  = "live"
  deployment_id         = aws_apigatewayv2_deployment.socket.id
  client_certificate_id = local.first ? "abc123" : null
  description           = local.note
  stage_variables       = { (local.word) = "yes" }
  tags                  = local.tags
  access_log_settings {
    destination_arn = "arn:aws:logs:eu-west-1:123456789012:log-group:${local.word}"
    format          = "$context.requestId ${local.word}"
  }
  default_route_settings {
    data_trace_enabled       = local.first
    detailed_metrics_enabled = local.first
    logging_level            = local.first ? "INFO" : "ERROR"
    throttling_burst_limit   = local.first ? 100 : 200
    throttling_rate_limit    = local.first ? 50.5 : 70
  }
  route_settings {
    route_key                = aws_apigatewayv2_route.connect.route_key
    data_trace_enabled       = local.first
    detailed_metrics_enabled = local.first
    logging_level            = local.first ? "ERROR" : "INFO"
    throttling_burst_limit   = local.first ? 10 : null
    throttling_rate_limit    = local.first ? 5 : 7
  }
}

resource "aws_apigatewayv2_stage" "http" {
  api_id      = aws_apigatewayv2_api.http.id
  name        = "$default"
  auto_deploy = local.first
  dynamic "access_log_settings" {
    for_each = local.once
    content {
      destination_arn = "arn:aws:logs:eu-west-1:123456789012:log-group:shop"
      format          = "$context.requestId"
    }
  }
  route_settings {
    route_key              = aws_apigatewayv2_route.orders.route_key
    throttling_burst_limit = 20
    throttling_rate_limit  = 30
  }
}

resource "aws_apigatewayv2_domain_name" "shop" {
  region       = local.region
  domain_name  = "api.example.com"
  routing_mode = local.first ? "API_MAPPING_ONLY" : "ROUTING_RULE_THEN_API_MAPPING"
  tags         = local.tags
  domain_name_configuration {
    certificate_arn                        = local.certificate
    endpoint_type                          = "REGIONAL"
    security_policy                        = "TLS_1_2"
    ip_address_type                        = local.first ? "ipv4" : "dualstack"
    ownership_verification_certificate_arn = "${local.certificate}-owner"
  }
  mutual_tls_authentication {
    truststore_uri     = "s3://trust/store.pem"
    truststore_version = local.word
  }
}

resource "aws_apigatewayv2_domain_name" "chat" {
  domain_name = "chat.example.com"
  domain_name_configuration {
    certificate_arn = local.certificate
    endpoint_type   = "REGIONAL"
    security_policy = "TLS_1_2"
  }
  dynamic "mutual_tls_authentication" {
    for_each = local.once
    content { truststore_uri = "s3://trust/chat.pem" }
  }
}

resource "aws_apigatewayv2_api_mapping" "shop" {
  region          = local.region
  api_id          = aws_apigatewayv2_api.http.id
  domain_name     = aws_apigatewayv2_domain_name.shop.id
  stage           = aws_apigatewayv2_stage.http.id
  api_mapping_key = local.first ? "v1" : null
}

data "aws_apigatewayv2_api" "http" {
  api_id = aws_apigatewayv2_api.http.id
}

data "aws_apigatewayv2_apis" "shop" {
  name          = aws_apigatewayv2_api.http.name
  protocol_type = "HTTP"
  tags          = local.tags
}

data "aws_apigatewayv2_export" "shop" {
  api_id        = aws_apigatewayv2_api.http.id
  specification = "OAS30"
  output_type   = "JSON"
}

data "aws_apigatewayv2_vpc_link" "private" {
  vpc_link_id = aws_apigatewayv2_vpc_link.private.id
}
