data "aws_api_gateway_api_key" "partner" {
  id = aws_api_gateway_api_key.partner.id
}

data "aws_api_gateway_api_keys" "all" {
  include_values = true
  depends_on     = [aws_api_gateway_api_key.partner]
}

data "aws_api_gateway_authorizer" "pool" {
  rest_api_id   = local.api
  authorizer_id = aws_api_gateway_authorizer.pool.id
}

data "aws_api_gateway_authorizers" "all" {
  rest_api_id = local.api
  depends_on  = [aws_api_gateway_authorizer.pool, aws_api_gateway_authorizer.function]
}

data "aws_api_gateway_domain_name" "regional" {
  domain_name = aws_api_gateway_domain_name.regional.id
}

data "aws_api_gateway_export" "live" {
  rest_api_id = local.api
  stage_name  = aws_api_gateway_stage.live.stage_name
  export_type = "oas30"
  accepts     = "application/json"
  parameters  = { extensions = "apigateway" }
}

data "aws_api_gateway_resource" "orders" {
  rest_api_id = local.api
  path        = aws_api_gateway_resource.orders.path
}

data "aws_api_gateway_rest_api" "imported" {
  name = aws_api_gateway_rest_api.imported.name
}

data "aws_api_gateway_sdk" "live" {
  rest_api_id = local.api
  stage_name  = aws_api_gateway_stage.live.stage_name
  sdk_type    = "javascript"
}

data "aws_api_gateway_vpc_link" "private" {
  name = aws_api_gateway_vpc_link.private.name
}
